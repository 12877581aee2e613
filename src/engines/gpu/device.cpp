#include "engines/gpu/device.hpp"

#include <fmt/core.h>

#include <bit>

namespace teralife::gpu {

Device::Device(std::unique_ptr<gl::Context> context, gl::ShaderFiles shaders)
    : warn([](const std::string& message) { fmt::print(stderr, "teralife: {}\n", message); }),
      context_(std::move(context)),
      shaders_(std::move(shaders)) {}

gl::Program& Device::program(gl::Stage stage, const std::string& path,
                             const std::string& preamble) {
    const std::string key = fmt::format("{} {} {}", static_cast<int>(stage), path, preamble);
    return programs_.try_emplace(key, stage, path, preamble, shaders_).first->second.use();
}

void TexelRunner::clear(gl::Texture& target) const {
    device_->canvas().clear(target);
    // Image stores are not otherwise ordered after it.
    if (stage_ == gl::Stage::compute) gl::barrier();
}

void TexelRunner::run(gl::Program& program, const Rect& texels, gl::Texture& target,
                      Point offset) const {
    const Rect region = texels.moved(offset);
    program.set("targetRect", region).set("firstTexel", texels.origin());
    if (stage_ == gl::Stage::fragment) return device_->canvas().draw(target, region);

    // A group's 64 invocations make a square, unless the region is too thin to fill one.
    const auto bitsFor = [](Coord side) {
        return static_cast<Coord>(
            std::bit_width(static_cast<std::uint64_t>(std::min<Coord>(side, 8) - 1)));
    };
    const Coord shift = region.width < 8 ? bitsFor(region.width) : 6 - bitsFor(region.height);
    const Rect groups =
        Rect::at({}, region.size()).inBlocks({Coord{1} << shift, Coord{64} >> shift});
    program.set("groupShift", shift);
    target.bindImage(0);
    glDispatchCompute(static_cast<GLuint>(groups.width), static_cast<GLuint>(groups.height), 1);
    gl::barrier();
}

gl::Texture& TexelRunner::runToScratch(gl::Program& program, const Rect& texels) {
    if (const Rect needed = Rect::at({}, texels.size()); !scratch_.rect().contains(needed)) {
        // Growing to hold both a tall and a wide use could take more memory than the board.
        constexpr double mostTexelsKept = 1 << 20;
        const Size both = scratch_.rect().united(needed).size();
        scratch_ = {both.area() <= mostTexelsKept ? both : needed.size(), gl::Format::fourWords};
    }
    run(program, texels, scratch_, -texels.origin());
    return scratch_;
}

void TexelRunner::modify(gl::Program& program, const Rect& texels, gl::Texture& target,
                         Point offset) {
    copy(runToScratch(program, texels), Rect::at({}, texels.size()), target,
         texels.origin() + offset);
}

void TexelRunner::copy(const gl::Texture& source, const Rect& texels, gl::Texture& target,
                       Point at) const {
    run(program("board/copy.glsl").set("source", source), texels, target, at - texels.origin());
}

}  // namespace teralife::gpu
