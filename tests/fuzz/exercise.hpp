#pragma once

#include <cstdlib>

#include "core/error.hpp"
#include "formats/pattern_file.hpp"

namespace teralife::test {

/// Gives any bytes to one format's reader, or with an empty `format` to detection. They must be
/// refused with an Error, or else give a pattern that survives being written and read again.
/// Returns whether they were read.
inline bool exercise(std::string_view format, const std::string& bytes) {
    Pattern pattern;
    Census census;
    try {
        Input input = Input::fromBytes(bytes, "fuzz");
        pattern = format.empty() ? readPattern(std::move(input)).pattern
                                 : formatNamed(format).read(input);
        takeCheckpointMark(pattern);
        census = pattern.cells->census();
    } catch (const Error&) {
        return false;
    }
    constexpr std::uint64_t mostCellsWritten = 20000;
    if (census.population > mostCellsWritten || !Rect{}.grown(maxCoord / 4).contains(census.box))
        return true;
    for (const char* other : {"rle", "macrocell"}) {
        StringOutput output;
        formatNamed(other).write(pattern, output);
        const Pattern again = readPattern(Input::fromBytes(output.text, "again")).pattern;
        if (again.cells->hash().value() != pattern.cells->hash().value() ||
            again.rule != pattern.rule)
            std::abort();
    }
    return true;
}

}  // namespace teralife::test
