#include "gl/objects.hpp"

#include <array>

#include "core/error.hpp"

namespace teralife::gl {
namespace {

/// A driver tells of a reset only until it is over, and a thread has one context.
thread_local bool wasReset = false;

GLuint generate(void(GLAD_API_PTR* generator)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generator(1, &name);
    return name;
}

GLint narrow(Coord value) {
    return static_cast<GLint>(value);
}
GLenum channelsOf(Format format) {
    return format == Format::fourWords ? GL_RGBA_INTEGER : GL_RED_INTEGER;
}
GLenum typeOf(Format format) {
    return format == Format::byte ? GL_UNSIGNED_BYTE : GL_UNSIGNED_INT;
}

}  // namespace

void checkForReset() {
    if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR)
        wasReset = true;
    if (wasReset) throw Error("the graphics card was reset, and has lost what it held");
}

void forgetReset() {
    wasReset = false;
}

void checkErrors() {
    checkForReset();
    // A driver may hold one error of each kind, and a lost context returns its own for ever.
    constexpr int kindsOfError = 8;
    GLenum worst = GL_NO_ERROR;
    for (int i = 0; i < kindsOfError; ++i) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) break;
        if (worst != GL_OUT_OF_MEMORY) worst = error;
    }
    if (worst == GL_OUT_OF_MEMORY) throw Error("the graphics card is out of memory");
    if (worst != GL_NO_ERROR)
        throw Error("the graphics driver failed with OpenGL error {:#06x}", worst);
}

void deleteTexture(GLuint name) {
    glDeleteTextures(1, &name);
}
void deleteBuffer(GLuint name) {
    glDeleteBuffers(1, &name);
}
void deleteFramebuffer(GLuint name) {
    glDeleteFramebuffers(1, &name);
}
void deleteVertexArray(GLuint name) {
    glDeleteVertexArrays(1, &name);
}

Texture::Texture(Size size, Format format)
    : handle_(generate(glGenTextures)), size_(size), format_(format) {
    glBindTexture(GL_TEXTURE_2D, name());
    // With any other filter an integer texture is incomplete, and reads as zero.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), narrow(size.width),
                 narrow(size.height), 0, channelsOf(format), typeOf(format), nullptr);
    checkErrors();
}

void Texture::upload(const Rect& region, const void* texels) {
    glBindTexture(GL_TEXTURE_2D, name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, narrow(region.x), narrow(region.y), narrow(region.width),
                    narrow(region.height), channelsOf(format_), typeOf(format_), texels);
}

void Texture::bindImage(GLuint unit) const {
    glBindImageTexture(unit, name(), 0, GL_FALSE, 0, GL_READ_WRITE, static_cast<GLenum>(format_));
}

Buffer::Buffer(Coord words) : handle_(generate(glGenBuffers)) {
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, name());
    glBufferData(GL_SHADER_STORAGE_BUFFER, words * Coord{sizeof(GLuint)}, nullptr, GL_DYNAMIC_COPY);
    checkErrors();
    fill(0, words, 0);
}

void Buffer::fill(Coord first, Coord count, GLuint value) {
    constexpr Coord bytes = sizeof(GLuint);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, name());
    glClearBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, first * bytes, count * bytes,
                         GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
}

void Buffer::bindStorage(GLuint binding) const {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, name());
}

/// Attaches a texture for one operation. Left attached, it would outlive its own deletion.
class Canvas::Attachment {
public:
    Attachment(const Canvas& canvas, const Texture& texture) {
        glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer_.get());
        attach(texture.name());
    }
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    ~Attachment() {
        attach(0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }

private:
    static void attach(GLuint texture) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    }
};

Canvas::Canvas()
    : framebuffer_(generate(glGenFramebuffers)), vertices_(generate(glGenVertexArrays)) {}

void Canvas::draw(const Rect& region) const {
    glViewport(narrow(region.x), narrow(region.y), narrow(region.width), narrow(region.height));
    glBindVertexArray(vertices_.get());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Canvas::draw(Texture& target, const Rect& region) const {
    const Attachment attached(*this, target);
    draw(region);
}

void Canvas::clear(Texture& target) const {
    const Attachment attached(*this, target);
    constexpr std::array<GLuint, 4> zero{};
    glClearBufferuiv(GL_COLOR, 0, zero.data());
    // Some drivers find the memory for a texture only when it is first used.
    checkErrors();
}

void Canvas::copy(const Texture& source, Texture& target, Point at) const {
    const Attachment attached(*this, source);
    glBindTexture(GL_TEXTURE_2D, target.name());
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, narrow(at.x), narrow(at.y), 0, 0,
                        narrow(source.size().width), narrow(source.size().height));
}

void Canvas::download(const Texture& source, const Rect& region, void* texels) const {
    const Attachment attached(*this, source);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(narrow(region.x), narrow(region.y), narrow(region.width), narrow(region.height),
                 channelsOf(source.format()), typeOf(source.format()), texels);
    checkErrors();
}

void fillRect(const Rect& pixels, glm::vec3 colour) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(narrow(pixels.x), narrow(pixels.y), narrow(pixels.width), narrow(pixels.height));
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void barrier() {
    // Each bit names a way in which the data is next accessed.
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT |        // samplers
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |  // image loads and stores
                    GL_SHADER_STORAGE_BARRIER_BIT |       // storage blocks
                    GL_COMMAND_BARRIER_BIT |              // indirect dispatch
                    GL_BUFFER_UPDATE_BARRIER_BIT |        // Buffer::fill
                    GL_TEXTURE_UPDATE_BARRIER_BIT |       // Texture::upload
                    GL_FRAMEBUFFER_BARRIER_BIT);          // Canvas
}

}  // namespace teralife::gl
