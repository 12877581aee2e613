#pragma once

#include <vector>

#include "core/cell_source.hpp"

namespace teralife {

/// Live cells as the packed stretches of row that hold them. Memory follows the content.
class SparseCells final : public CellSource {
public:
    class Builder;

    void visit(const SpanVisitor& visitor) const override;

private:
    struct Span {
        Point start;  ///< x is a multiple of 64.
        std::size_t firstWord = 0;
    };

    std::vector<Span> spans_;
    std::vector<std::uint64_t> words_;
};

/// Collects runs of live cells. Any order and any overlap will do; reading order is fastest.
class SparseCells::Builder {
public:
    /// Throws past maxCoord, and if runs expand to a size that no real file needs.
    void addRun(Point start, Coord length) {
        ++runs_;
        if (start.y != row_ || start.x < left_ || start.x + length > right_)
            makeRoom(start, length);
        setRun(BitRow(cells_.words_).subspan(cells_.spans_.back().firstWord), start.x - left_,
               length);
    }

    SharedCells build() &&;

private:
    void makeRoom(Point start, Coord length);

    SparseCells cells_;
    // The cells that the last span covers.
    Coord row_ = 0;
    Coord left_ = 0;
    Coord right_ = 0;
    Coord runs_ = 0;
    bool inReadingOrder_ = true;
};

}  // namespace teralife
