#pragma once

#include <optional>

#include "core/engine.hpp"
#include "core/pattern.hpp"

namespace teralife {

/// The board that the user asked for. What is not set comes from the pattern, then from defaults.
struct BoardRequest {
    std::optional<Pattern> pattern;  ///< Without one, the board is `soup`.
    Soup soup;
    std::optional<Size> size;  ///< Of the board; with open edges, of the soup.
    std::optional<Edges> edges;
    std::optional<BoundedRule> rule;
};

/// A world and its first cells.
class Start {
public:
    static constexpr Coord defaultSide = 4096;

    /// Throws if the pattern does not fit, with the size that it needs.
    explicit Start(const BoardRequest& request);

    const World& world() const { return world_; }
    const std::optional<Soup>& soup() const { return soup_; }
    /// Not set on the unbounded plane.
    const std::optional<Bounds>& bounds() const { return pattern_.bounds; }
    const Notes& notes() const { return pattern_.notes; }
    std::uint64_t generation() const { return pattern_.generation; }

    /// `engine` must be empty.
    void loadInto(Engine& engine, const Progress& progress = {}) const;
    /// The engine's present state, with these notes. It borrows the engine's cells.
    Pattern describe(const Engine& engine) const;
    /// As savePattern.
    std::optional<std::string> save(const Engine& engine, const std::string& path,
                                    const Progress& progress = {}) const;

private:
    World world_;
    Pattern pattern_;
    std::optional<Soup> soup_;
    Rect soupRegion_;
};

}  // namespace teralife
