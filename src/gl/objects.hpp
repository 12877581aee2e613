// Owning wrappers for OpenGL objects. A context that can see the object must be current whenever
// one is used or destroyed.
#pragma once

#include <glad/gl.h>

#include <glm/vec3.hpp>
#include <utility>

#include "teralife/geometry.hpp"

namespace teralife::gl {

template <class Name, void (*Destroy)(Name)>
class Handle {
public:
    Handle() = default;
    explicit Handle(Name name) : name_(name) {}
    Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, {})) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Handle() {
        if (name_ != Name{}) Destroy(name_);
    }

    Name get() const { return name_; }

private:
    Name name_{};
};

/// Throws if the card has been reset, then and ever after, since all that it held is lost.
void checkForReset();
/// For when this thread has a new context.
void forgetReset();
/// Throws after a reset, or if any command since the last check has failed, since its results are
/// then undefined.
void checkErrors();

void deleteTexture(GLuint name);
void deleteBuffer(GLuint name);
void deleteFramebuffer(GLuint name);
void deleteVertexArray(GLuint name);

/// All textures hold unsigned integers and are read texel by texel.
enum class Format : GLenum { byte = GL_R8UI, word = GL_R32UI, fourWords = GL_RGBA32UI };

class Texture {
public:
    Texture() = default;
    /// The content is undefined. Throws if video memory runs out.
    Texture(Size size, Format format);

    GLuint name() const { return handle_.get(); }
    Size size() const { return size_; }
    Rect rect() const { return Rect::at({}, size_); }
    Format format() const { return format_; }

    /// `texels` is tightly packed.
    void upload(const Rect& region, const void* texels);
    /// For compute shaders.
    void bindImage(GLuint unit) const;

private:
    Handle<GLuint, deleteTexture> handle_;
    Size size_;
    Format format_ = Format::byte;
};

/// A shader storage buffer of 32-bit words.
class Buffer {
public:
    Buffer() = default;
    /// Zeroed. Throws if video memory runs out.
    explicit Buffer(Coord words);

    GLuint name() const { return handle_.get(); }
    void fill(Coord first, Coord count, GLuint value);
    void bindStorage(GLuint binding) const;

private:
    Handle<GLuint, deleteBuffer> handle_;
};

/// Draws, clears and reads rectangles. It belongs to the context that made it, and is not shared.
class Canvas {
public:
    Canvas();

    /// Runs the program in use once for each pixel of `region`, in the window or in a texture.
    void draw(const Rect& region) const;
    void draw(Texture& target, const Rect& region) const;
    void clear(Texture& target) const;
    void copy(const Texture& source, Texture& target, Point at) const;
    /// Waits for the GPU. `texels` is tightly packed.
    void download(const Texture& source, const Rect& region, void* texels) const;

private:
    class Attachment;

    Handle<GLuint, deleteFramebuffer> framebuffer_;
    Handle<GLuint, deleteVertexArray> vertices_;
};

/// In the window's framebuffer.
void fillRect(const Rect& pixels, glm::vec3 colour);

/// Makes everything that compute shaders have written visible to every later use. It is the only
/// barrier in the program; draws into textures are ordered without one.
void barrier();

}  // namespace teralife::gl
