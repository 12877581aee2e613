#include "engines/reference/reference_plane.hpp"

#include <map>

#include "core/system.hpp"

namespace teralife {

std::uint64_t ReferencePlane::stepFor(double /*seconds*/, std::uint64_t /*most*/) {
    std::map<RowAndColumn, unsigned> neighbourhoods;
    for (const auto& [y, x] : live_) {
        // To the cell north-west of it, this one is south-east: the lowest bit.
        for (int bit = 0; bit < 9; ++bit)
            neighbourhoods[{y + bit / 3 - 1, x + bit % 3 - 1}] |= 1U << bit;
    }
    const Rule::Table table = world().rule.storedTable(generation());
    std::set<RowAndColumn> next;
    for (const auto& [cell, neighbourhood] : neighbourhoods) {
        if (!table[neighbourhood]) continue;
        requireOnPlane({cell.second, cell.first, 1, 1});
        next.insert(next.end(), cell);
    }
    live_ = std::move(next);
    return 1;
}

std::string ReferencePlane::device() const {
    return processorName();
}

void ReferencePlane::replace(const Rect& region, const CellSource& cells) {
    constexpr double bytesPerCell = 500;
    const Census census = cells.census();
    requireOnPlane(census.box);
    requireMemory(bytesPerCell * static_cast<double>(census.population), "the reference engine");
    std::erase_if(live_, [&](const auto& cell) {
        return region.contains(Point{cell.second, cell.first});
    });
    forEachRun(cells, [&](Point start, Coord length) {
        for (Coord i = 0; i < length; ++i) live_.emplace(start.y, start.x + i);
    });
}

void ReferencePlane::visit(const SpanVisitor& visitor) const {
    const std::uint64_t one = 1;
    for (const auto& [y, x] : live_) visitor({x, y}, {&one, 1});
}

}  // namespace teralife
