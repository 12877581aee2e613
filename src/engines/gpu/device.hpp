#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "gl/context.hpp"
#include "gl/program.hpp"

namespace teralife::gpu {

/// An OpenGL context and what all engines on it share. It stays on the thread that made it.
class Device {
public:
    explicit Device(std::unique_ptr<gl::Context> context,
                    gl::ShaderFiles shaders = gl::embeddedShaders());

    const gl::Driver& driver() const { return context_->driver(); }
    const gl::ShaderFiles& shaders() const { return shaders_; }
    const gl::Canvas& canvas() const { return canvas_; }

    /// Compiles on first use, and makes the program the one in use.
    gl::Program& program(gl::Stage stage, const std::string& path,
                         const std::string& preamble = {});

    /// Where kernels that fail their check are reported. Standard error by default.
    std::function<void(const std::string&)> warn;

private:
    std::unique_ptr<gl::Context> context_;  // First, so that it outlives its objects.
    gl::ShaderFiles shaders_;
    gl::Canvas canvas_;
    std::map<std::string, gl::Program> programs_;
};

/// Runs the shaders that include board/each_texel.glsl, as compute or as fragment shaders.
class TexelRunner {
public:
    TexelRunner(std::shared_ptr<Device> device, gl::Stage stage)
        : device_(std::move(device)), stage_(stage) {}

    Device& device() const { return *device_; }
    gl::Program& program(const std::string& path, const std::string& preamble = {}) const {
        return device_->program(stage_, path, preamble);
    }

    void clear(gl::Texture& target) const;
    /// Fills `texels`, moved by `offset`, in `target`. The program must be in use, and must not
    /// read `target`.
    void run(gl::Program& program, const Rect& texels, gl::Texture& target, Point offset) const;
    /// Runs into the top-left corner of a scratch texture, which is valid until the next call.
    gl::Texture& runToScratch(gl::Program& program, const Rect& texels);
    /// As run, for a program that reads `target`.
    void modify(gl::Program& program, const Rect& texels, gl::Texture& target, Point offset);
    void copy(const gl::Texture& source, const Rect& texels, gl::Texture& target, Point at) const;

private:
    std::shared_ptr<Device> device_;
    gl::Stage stage_;
    gl::Texture scratch_;
};

}  // namespace teralife::gpu
