#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <string>

#include "gl/objects.hpp"

namespace teralife::gl {

/// Shader texts by their path below shaders/.
using ShaderFiles = std::map<std::string, std::string, std::less<>>;
const ShaderFiles& embeddedShaders();

enum class Stage {
    compute,   ///< GLSL 4.30, with COMPUTE defined.
    fragment,  ///< GLSL 3.30, drawn over a whole rectangle by Canvas::draw.
};

void deleteProgram(GLuint name);

class Program {
public:
    /// Compiles `preamble` and then the file at `path`, with its #include "path" lines resolved.
    /// Throws with the driver's log.
    Program(Stage stage, const std::string& path, const std::string& preamble = {},
            const ShaderFiles& files = embeddedShaders());

    /// Makes this the program in use, which the setters need. Textures are to be set afresh.
    Program& use();

    // A uniform that the compiler has removed is ignored. Rect is an ivec4 of x, y, right, bottom.
    Program& set(const char* name, Coord value);
    Program& set(const char* name, GLuint value);
    Program& set(const char* name, float value);
    Program& set(const char* name, Point value);
    Program& set(const char* name, Size value) {
        return set(name, Point{value.width, value.height});
    }
    Program& set(const char* name, const Rect& value);
    Program& set(const char* name, glm::vec2 value);
    Program& set(const char* name, glm::vec3 value);
    Program& set(const char* name, const Texture& texture);
    /// The texture that a shader mainly reads: image 1 in a compute shader, else a sampler.
    Program& setSource(const char* name, const Texture& texture);
    Program& setFlag(const char* name, bool value) { return set(name, Coord{value ? 1 : 0}); }

private:
    GLint location(const char* name);

    Stage stage_;
    Handle<GLuint, deleteProgram> handle_;
    std::map<std::string, GLint, std::less<>> locations_;
    GLint texturesSet_ = 0;
};

}  // namespace teralife::gl
