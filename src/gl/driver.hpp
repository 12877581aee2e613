#pragma once

#include <glad/gl.h>

#include <optional>
#include <string>

#include "teralife/geometry.hpp"

namespace teralife::gl {

/// What the current context's driver is, and what it can do.
struct Driver {
    /// Loads OpenGL for a context that has just become current. Throws if it is older than 3.3.
    static Driver load(GLADloadfunc loader);
    /// For a context that shares objects with one for which OpenGL is already loaded.
    static Driver ofCurrentContext();

    std::string renderer;
    std::string version;
    bool software = false;
    bool hasCompute = false;
    int subgroupSize = 0;  ///< 0 unless compute shaders can shuffle and vote.
    Coord maxTextureSize = 0;
    Coord maxStorageWords = 0;
    bool reportsMemory = false;

    /// In bytes, where the driver tells.
    std::optional<double> freeVideoMemory() const;
};

/// Whether TERALIFE_GL_DEBUG is set. Contexts are then debug contexts, and any OpenGL error
/// is printed and aborts the program.
bool debugRequested();

}  // namespace teralife::gl
