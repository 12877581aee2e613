// Patterns to and from files. docs/formats.md describes each format.
#pragma once

#include <string>
#include <vector>

#include "core/pattern.hpp"
#include "formats/checkpoint.hpp"
#include "formats/input.hpp"
#include "formats/output.hpp"

namespace teralife {

// Limits on saving an unbounded pattern, whose file can be far larger than anything that was asked
// for.
inline constexpr double mostUnboundedPixels = 0x1p36;
inline constexpr std::uint64_t mostCellsListed = std::uint64_t{1} << 33;

struct Format {
    std::string_view name;
    std::vector<std::string_view> extensions;  ///< Those that choose it for writing.
    Pattern (*read)(Input&);
    void (*write)(const Pattern&, Output&);  ///< Null if it is only read.

    bool isImage() const { return name == "pbm" || name == "png"; }
};

const std::vector<Format>& formats();
const Format& formatNamed(std::string_view name);

struct LoadedPattern {
    Pattern pattern;
    std::string_view format;
    std::optional<CheckpointMark> mark;  ///< If it is a checkpoint, which has then been verified.
};

/// Tells the format by content. Errors give the input's name, the line and the cause.
LoadedPattern readPattern(Input input);
/// `source` is a path or "-"; if there is no such file, it may be a built-in name or an apgcode.
LoadedPattern loadPattern(const std::string& source, const Progress& progress = {});

/// The format that a path's extension names, ignoring a last ".gz"; RLE for "-". Throws a
/// UsageError if there is none.
const Format& formatFor(const std::string& path);
/// The same, but null if there is none.
const Format* formatOfExtension(const std::string& path);
/// Throws now if savePattern is bound to fail, so that no long run is wasted.
void checkSavable(const std::string& path, const std::optional<Bounds>& bounds,
                  const Format* chosen = nullptr);
/// Writes the file whole or not at all, as `chosen` or else as its name says. Returns a line for
/// the user if the format could not hold the rule or the bounds, and otherwise nothing.
std::optional<std::string> savePattern(const Pattern& pattern, const std::string& path,
                                       const Format* chosen = nullptr);

}  // namespace teralife
