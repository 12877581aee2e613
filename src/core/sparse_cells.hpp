#pragma once

#include <vector>

#include "core/cell_source.hpp"

namespace teralife {

/// Live cells as the packed stretches of row that hold them. Memory follows the content.
class SparseCells final : public CellSource {
public:
    class Builder;

    SparseCells() = default;
    /// A copy of what `cells` holds now.
    explicit SparseCells(const CellSource& cells);

    void visit(const SpanVisitor& visitor) const override;
    double bytes() const {
        return static_cast<double>(spans_.size() * sizeof(Span) +
                                   words_.size() * sizeof(std::uint64_t));
    }

private:
    struct Span {
        Point start;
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
    // The cells that the last span covers. Spans start on multiples of 64.
    Coord row_ = 0;
    Coord left_ = 0;
    Coord right_ = 0;
    Coord runs_ = 0;
    bool inReadingOrder_ = true;
};

}  // namespace teralife
