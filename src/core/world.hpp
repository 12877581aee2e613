#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/rule.hpp"
#include "teralife/geometry.hpp"

namespace teralife {

/// The longest side of a bounded board, which is Golly's limit too.
inline constexpr Coord maxBoardSide = 2'000'000'000;

/// What an engine is made for.
struct World {
    Rect bounds;
    Edges edges = Edges::dead;
    Rule rule;

    static World plane(const Rule& rule) { return {wholePlane, Edges::open, rule}; }

    friend bool operator==(const World&, const World&) = default;
    bool isPlane() const { return edges == Edges::open; }
    /// Such as "64x64 torus".
    std::string description() const;
};

/// A bounded board as files state it: centred on the origin.
struct Bounds {
    Size size;
    Edges edges = Edges::dead;

    friend bool operator==(const Bounds&, const Bounds&) = default;
    Rect rect() const { return Rect::centred(size); }
};

/// A rule with Golly's optional suffix for bounds, such as "B3/S23:T100,80".
struct BoundedRule {
    Rule rule;
    std::optional<Bounds> bounds;
    bool history = false;  ///< Spelt LifeHistory, whose files have more than two states.

    /// Throws an Error that names what is wrong or not supported.
    static BoundedRule parse(std::string_view text);
    std::string name() const;
};

/// "N" or "WxH". Throws a UsageError.
Size parseSize(std::string_view text);
std::string toString(Size size);

}  // namespace teralife
