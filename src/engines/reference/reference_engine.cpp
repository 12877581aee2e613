#include "engines/reference/reference_engine.hpp"

#include "core/system.hpp"

namespace teralife {

ReferenceEngine::ReferenceEngine(const World& world) : Engine(world), size_(world.bounds.size()) {
    requireMemory(2 * size_.area(), "a " + toString(size_) + " board on the reference engine");
    cells_.resize(size_.width * size_.height);
    next_.resize(cells_.size());
}

inline unsigned ReferenceEngine::cell(Coord x, Coord y) const {
    if (x < 0 || y < 0 || x >= size_.width || y >= size_.height) {
        if (world().edges == Edges::dead) return 0;
        x = (x + size_.width) % size_.width;
        y = (y + size_.height) % size_.height;
    }
    return cells_[y * size_.width + x];
}

std::uint64_t ReferenceEngine::step(std::uint64_t generations) {
    for (std::uint64_t done = 0; done < generations; ++done) {
        const Rule::Table table = world().rule.storedTable(generation() + done);
        for (Coord y = 0; y < size_.height; ++y) {
            for (Coord x = 0; x < size_.width; ++x) {
                // clang-format off
                const unsigned neighbourhood =
                    cell(x - 1, y - 1) << 8 | cell(x, y - 1) << 7 | cell(x + 1, y - 1) << 6 |
                    cell(x - 1, y    ) << 5 | cell(x, y    ) << 4 | cell(x + 1, y    ) << 3 |
                    cell(x - 1, y + 1) << 2 | cell(x, y + 1) << 1 | cell(x + 1, y + 1);
                // clang-format on
                next_[y * size_.width + x] = table[neighbourhood] ? 1 : 0;
            }
        }
        cells_.swap(next_);
    }
    return generations;
}

std::string ReferenceEngine::device() const {
    return processorName();
}

std::size_t ReferenceEngine::indexOf(Point inWorld) const {
    const Point place = inWorld - world().bounds.origin();
    return place.y * size_.width + place.x;
}

Board ReferenceEngine::read(const Rect& region) const {
    Board board(region.size());
    const Rect inside = region.clipped(world().bounds);
    for (Coord y = inside.y; y < inside.bottom(); ++y) {
        for (Coord x = inside.x; x < inside.right(); ++x) {
            board.set(x - region.x, y - region.y, cells_[indexOf({x, y})] != 0);
        }
    }
    return board;
}

void ReferenceEngine::write(Point at, const Board& cells, Blend blend) {
    const Rect inside = Rect::at(at, cells.size()).clipped(world().bounds);
    for (Coord y = inside.y; y < inside.bottom(); ++y) {
        for (Coord x = inside.x; x < inside.right(); ++x) {
            const bool alive = cells.get(x - at.x, y - at.y);
            if (!alive && blend != Blend::replace) continue;
            cells_[indexOf({x, y})] = alive && blend != Blend::erase ? 1 : 0;
        }
    }
}

Census ReferenceEngine::census() const {
    Census census;
    const Rect& bounds = world().bounds;
    for (Coord y = bounds.y; y < bounds.bottom(); ++y) {
        for (Coord x = bounds.x; x < bounds.right(); ++x) {
            if (cells_[indexOf({x, y})] == 0) continue;
            ++census.population;
            census.box = census.box.united({x, y, 1, 1});
        }
    }
    return census;
}

}  // namespace teralife
