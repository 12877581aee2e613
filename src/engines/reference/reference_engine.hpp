#pragma once

#include <vector>

#include "core/engine.hpp"

namespace teralife {

/// The definition of a correct result: a byte a cell and eight explicit neighbours. It shares no
/// stepping code with the other engines, on purpose.
class ReferenceEngine final : public Engine {
public:
    explicit ReferenceEngine(const World& world);

    std::string name() const override { return "reference"; }
    std::string device() const override;
    Board read(const Rect& region) const override;
    void write(Point at, const Board& cells, Blend blend) override;
    Census census() const override;

private:
    std::uint64_t step(std::uint64_t generations) override;
    /// x and y count from the top-left cell, and may be one step outside the board.
    unsigned cell(Coord x, Coord y) const;
    std::size_t indexOf(Point inWorld) const;

    Size size_;
    std::vector<std::uint8_t> cells_;
    std::vector<std::uint8_t> next_;
};

}  // namespace teralife
