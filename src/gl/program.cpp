#include "gl/program.hpp"

#include <array>
#include <set>
#include <sstream>

#include "core/error.hpp"

namespace teralife::gl {
namespace {

/// Appends a file to `source`. Each file is included once, so none needs a guard.
void appendFile(std::string& source, const std::string& path, const ShaderFiles& files,
                std::set<std::string>& included) {
    if (!included.insert(path).second) return;
    constexpr std::string_view directive = "#include \"";
    std::istringstream text(files.at(path));
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with(directive)) {
            const std::size_t length = line.rfind('"') - directive.size();
            appendFile(source, line.substr(directive.size(), length), files, included);
        } else {
            source.append(line).push_back('\n');
        }
    }
}

std::string logOf(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog) {
    // As one line. The first alone may be only a heading.
    std::array<char, 400> log{};
    getLog(object, log.size(), nullptr, log.data());
    std::ranges::replace(log, '\n', ' ');
    return log.data();
}

void deleteShader(GLuint name) {
    glDeleteShader(name);
}

void attach(GLuint program, GLenum type, std::string source, const std::string& path,
            const ShaderFiles& files) {
    std::set<std::string> included;
    appendFile(source, path, files, included);
    const Handle<GLuint, deleteShader> shader(glCreateShader(type));
    const char* text = source.c_str();
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    GLint compiled = 0;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        throw Error("the driver cannot compile {}: {}", path,
                    logOf(shader.get(), glGetShaderInfoLog));
    }
    glAttachShader(program, shader.get());
}

}  // namespace

const ShaderFiles& embeddedShaders() {
    static const ShaderFiles files{
#include "embedded_shaders.inc"
    };
    return files;
}

void deleteProgram(GLuint name) {
    glDeleteProgram(name);
}

Program::Program(Stage stage, const std::string& path, const std::string& preamble,
                 const ShaderFiles& files)
    : stage_(stage), handle_(glCreateProgram()) {
    const GLuint program = handle_.get();
    if (stage == Stage::compute) {
        attach(program, GL_COMPUTE_SHADER, "#version 430 core\n#define COMPUTE\n" + preamble, path,
               files);
    } else {
        const std::string version = "#version 330 core\n";
        attach(program, GL_VERTEX_SHADER, version, "view/cover.glsl", files);
        attach(program, GL_FRAGMENT_SHADER, version + preamble, path, files);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        throw Error("the driver cannot link {}: {}", path, logOf(program, glGetProgramInfoLog));
    }
}

Program& Program::use() {
    glUseProgram(handle_.get());
    texturesSet_ = 0;
    return *this;
}

GLint Program::location(const char* name) {
    auto known = locations_.find(name);
    if (known == locations_.end()) {
        known = locations_.emplace(name, glGetUniformLocation(handle_.get(), name)).first;
    }
    return known->second;
}

Program& Program::set(const char* name, Coord value) {
    glUniform1i(location(name), static_cast<GLint>(value));
    return *this;
}
Program& Program::set(const char* name, GLuint value) {
    glUniform1ui(location(name), value);
    return *this;
}
Program& Program::set(const char* name, float value) {
    glUniform1f(location(name), value);
    return *this;
}
Program& Program::set(const char* name, Point value) {
    glUniform2i(location(name), static_cast<GLint>(value.x), static_cast<GLint>(value.y));
    return *this;
}
Program& Program::set(const char* name, const Rect& value) {
    glUniform4i(location(name), static_cast<GLint>(value.x), static_cast<GLint>(value.y),
                static_cast<GLint>(value.right()), static_cast<GLint>(value.bottom()));
    return *this;
}
Program& Program::set(const char* name, glm::vec2 value) {
    glUniform2f(location(name), value.x, value.y);
    return *this;
}
Program& Program::set(const char* name, glm::vec3 value) {
    glUniform3f(location(name), value.x, value.y, value.z);
    return *this;
}
Program& Program::set(const char* name, const Texture& texture) {
    // Unit 0 stays the active one, for filling textures and for Dear ImGui.
    const GLint unit = ++texturesSet_;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(location(name), unit);
    return *this;
}

Program& Program::setSource(const char* name, const Texture& texture) {
    if (stage_ == Stage::fragment) return set(name, texture);
    texture.bindImage(1);
    return *this;
}

}  // namespace teralife::gl
