#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace teralife {

/// A cell coordinate or a length in cells. As in Golly, y grows downwards.
using Coord = std::int64_t;

/// No cell lies further from the origin, so sums and differences of coordinates cannot overflow.
inline constexpr Coord maxCoord = Coord{1} << 61;

constexpr Coord floorMod(Coord value, Coord divisor) {
    const Coord remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}
constexpr Coord floorDiv(Coord value, Coord divisor) {
    return (value - floorMod(value, divisor)) / divisor;
}
constexpr Coord ceilDiv(Coord value, Coord divisor) {
    return -floorDiv(-value, divisor);
}
constexpr Coord roundUp(Coord value, Coord multiple) {
    return ceilDiv(value, multiple) * multiple;
}

struct Point {
    Coord x = 0;
    Coord y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    constexpr Point operator-() const { return {-x, -y}; }
};

struct Size {
    Coord width = 0;
    Coord height = 0;

    friend constexpr bool operator==(Size, Size) = default;
    /// Floating point, because a sparse pattern's area can pass 64 bits.
    constexpr double area() const {
        return static_cast<double>(width) * static_cast<double>(height);
    }
};

/// The cells with x <= column < right() and y <= row < bottom().
struct Rect {
    Coord x = 0;
    Coord y = 0;
    Coord width = 0;
    Coord height = 0;

    static constexpr Rect at(Point origin, Size size) {
        return {origin.x, origin.y, size.width, size.height};
    }
    /// Where Golly puts a bounded board of this size.
    static constexpr Rect centred(Size size) {
        return at({-(size.width / 2), -(size.height / 2)}, size);
    }
    /// The smallest rectangle that holds both cells.
    static constexpr Rect spanning(Point a, Point b) { return at(a, {1, 1}).united(at(b, {1, 1})); }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
    constexpr Point origin() const { return {x, y}; }
    constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
    constexpr Size size() const { return {width, height}; }
    constexpr Coord right() const { return x + width; }
    constexpr Coord bottom() const { return y + height; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }

    constexpr bool contains(Point cell) const {
        return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom();
    }
    constexpr bool contains(const Rect& other) const {
        return other.empty() || clipped(other) == other;
    }
    constexpr Rect moved(Point offset) const { return at(origin() + offset, size()); }
    constexpr Rect grown(Coord margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    constexpr Rect clipped(const Rect& other) const {
        const Coord left = std::max(x, other.x);
        const Coord top = std::max(y, other.y);
        const Rect overlap{left, top, std::min(right(), other.right()) - left,
                           std::min(bottom(), other.bottom()) - top};
        return overlap.empty() ? Rect{} : overlap;
    }
    constexpr Rect united(const Rect& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        const Coord left = std::min(x, other.x);
        const Coord top = std::min(y, other.y);
        return {left, top, std::max(right(), other.right()) - left,
                std::max(bottom(), other.bottom()) - top};
    }
    /// The blocks that this rectangle touches, in a grid of `block`s that starts at the origin.
    constexpr Rect inBlocks(Size block) const {
        if (empty()) return {};
        const Coord left = floorDiv(x, block.width);
        const Coord top = floorDiv(y, block.height);
        return {left, top, ceilDiv(right(), block.width) - left,
                ceilDiv(bottom(), block.height) - top};
    }
    /// The inverse of inBlocks: the cells of these blocks.
    constexpr Rect scaled(Size block) const {
        return {x * block.width, y * block.height, width * block.width, height * block.height};
    }
};

enum class Edges {
    dead,  ///< Cells outside the board are always dead.
    wrap,  ///< A torus.
    open,  ///< None: the unbounded plane.
};

/// The cells of the unbounded plane. It starts where the largest macrocell square does.
inline constexpr Rect wholePlane{-maxCoord, 1 - maxCoord, 2 * maxCoord, 2 * maxCoord - 1};

/// Cuts `whole` into pieces no larger than `most` and visits them in reading order.
template <class Visitor>
void forEachPiece(const Rect& whole, Size most, Visitor visit) {
    for (Coord y = whole.y; y < whole.bottom(); y += most.height) {
        for (Coord x = whole.x; x < whole.right(); x += most.width) {
            visit(Rect::at({x, y}, most).clipped(whole));
        }
    }
}

}  // namespace teralife

template <>
struct std::hash<teralife::Point> {
    std::size_t operator()(teralife::Point point) const noexcept {
        return static_cast<std::size_t>(point.x) +
               static_cast<std::size_t>(point.y) * 0x9E3779B97F4A7C15;
    }
};
