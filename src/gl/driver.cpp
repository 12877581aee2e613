#include "gl/driver.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "core/error.hpp"
#include "gl/objects.hpp"

namespace teralife::gl {
namespace {

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

std::string text(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

bool isSoftware(const std::string& renderer) {
    constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    return std::ranges::any_of(
        names, [&](const char* name) { return renderer.find(name) != std::string::npos; });
}

int usableSubgroupSize() {
    if (GLAD_GL_KHR_shader_subgroup == 0) return 0;
    constexpr GLint needed = GL_SUBGROUP_FEATURE_BASIC_BIT_KHR | GL_SUBGROUP_FEATURE_VOTE_BIT_KHR |
                             GL_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT_KHR;
    const bool usable = (integer(GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_COMPUTE_SHADER_BIT) != 0 &&
                        (integer(GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
    return usable ? integer(GL_SUBGROUP_SIZE_KHR) : 0;
}

void GLAD_API_PTR abortOnError(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                               GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    // A shader that does not compile becomes an exception, with its log.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
    fmt::print(stderr, "teralife: OpenGL error: {}\n", message);
    std::abort();
}

}  // namespace

bool debugRequested() {
    return std::getenv("TERALIFE_GL_DEBUG") != nullptr;
}

Driver Driver::load(GLADloadfunc loader) {
    if (gladLoadGL(loader) == 0 || GLAD_GL_VERSION_3_3 == 0) {
        throw Error("no usable OpenGL: version 3.3 or later is needed");
    }
    return ofCurrentContext();
}

Driver Driver::ofCurrentContext() {
    forgetReset();
    if (debugRequested() && GLAD_GL_KHR_debug != 0) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(abortOnError, nullptr);
    }
    Driver driver;
    driver.renderer = text(GL_RENDERER);
    driver.version = text(GL_VERSION);
    driver.software = isSoftware(driver.renderer);
    driver.hasCompute = GLAD_GL_VERSION_4_3 != 0;
    driver.maxTextureSize = integer(GL_MAX_TEXTURE_SIZE);
    driver.reportsMemory = GLAD_GL_NVX_gpu_memory_info != 0 && !driver.software;
    if (driver.hasCompute) {
        driver.subgroupSize = usableSubgroupSize();
        GLint64 bytes = 0;
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
        driver.maxStorageWords = bytes / 4;
    }
    return driver;
}

std::optional<double> Driver::freeVideoMemory() const {
    if (!reportsMemory) return std::nullopt;
    return 1024.0 * integer(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
}

}  // namespace teralife::gl
