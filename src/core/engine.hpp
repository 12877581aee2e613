#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/cell_source.hpp"
#include "core/density.hpp"
#include "core/soup.hpp"
#include "core/world.hpp"

namespace teralife {

/// A board and a way to step it. It starts empty, at generation 0.
///
/// Coordinates are the world's. Regions may reach outside the bounds, where cells read as dead and
/// writes are dropped. One thread uses an engine at a time; for a GPU engine, that is the thread
/// where its OpenGL context is current. An engine that cannot hold a world throws when it is made.
class Engine : public CellSource {
public:
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    const World& world() const { return world_; }
    /// As --engine spells it.
    virtual std::string name() const = 0;
    /// What it runs on, for people.
    virtual std::string device() const = 0;

    std::uint64_t generation() const { return generation_; }
    /// Renumbers the board without changing a cell.
    void setGeneration(std::uint64_t generation) { generation_ = generation; }

    /// Steps exactly this many generations. The work may still be under way on return, but every
    /// later call sees its result.
    void advance(std::uint64_t generations);
    /// Waits for work under way, for callers that keep time.
    virtual void finish() {}
    /// Generations in one pass over memory. Multiples of it advance fastest.
    virtual std::uint64_t stride() const { return 1; }

    virtual Board read(const Rect& region) const = 0;
    virtual void write(Point at, const Board& cells, Blend blend) = 0;
    /// Writes the live cells of `cells`, a band at a time.
    void paint(const CellSource& cells);
    /// Kills every cell of `region`.
    void clear(const Rect& region);
    /// Replaces every cell.
    virtual void fill(const Soup& soup);

    virtual std::uint64_t population() const { return census().population; }
    Census census() const override = 0;
    CellHash hash() const override;
    void visit(const SpanVisitor& visitor) const override { visit(census().box, visitor); }
    void visit(const Rect& region, const SpanVisitor& visitor) const;
    virtual DensityLevels density(const SampleGrid& grid) const;

protected:
    using BandVisitor = std::function<void(Coord y, const Board& band)>;

    explicit Engine(const World& world) : world_(world) {}

    /// Steps from generation(), which the caller then moves on.
    virtual void step(std::uint64_t generations) = 0;
    /// Hands over `region` as bands of its full width, in any order and from any thread. Empty
    /// bands may be left out.
    virtual void scan(const Rect& region, const BandVisitor& visitor) const;

private:
    World world_;
    std::uint64_t generation_ = 0;
};

/// Cuts `region` into bands of its full width that are small enough to hold, from the top.
void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visitor);

}  // namespace teralife
