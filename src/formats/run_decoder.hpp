#pragma once

#include <string_view>

#include "core/sparse_cells.hpp"
#include "formats/header.hpp"

namespace teralife {

/// The run-length data of RLE and MCell files. Line ends and spaces mean nothing, even in a count.
class RunDecoder {
public:
    /// `header` says which states are alive, and must outlive the decoder.
    explicit RunDecoder(const Header& header) : header_(header) {}

    /// Returns the text after the closing '!', or nothing if the data goes on.
    std::optional<std::string_view> read(std::string_view line);
    /// The cells, with the first row and column at 0. Throws if the data stops inside a run.
    SharedCells finish() &&;

private:
    /// Any tag but 'b', 'o' and '$'.
    bool isAlive(char tag, char next) const;

    /// Runs are gathered from here, so that a pattern as wide as the plane fits.
    static constexpr Point corner{-maxCoord, -maxCoord};

    const Header& header_;
    SparseCells::Builder cells_;
    Point at_ = corner;
    Coord count_ = 0;
};

}  // namespace teralife
