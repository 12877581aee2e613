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
    /// later call sees its result. If it throws, the board is whole, at generation().
    void advance(std::uint64_t generations);
    /// Steps up to `most` generations for about this long, waits for them, and returns how many, so
    /// that the caller stays responsive. HashLife may return 0 and go on with its step at the next
    /// call.
    std::uint64_t advanceFor(double seconds, std::uint64_t most);
    /// For when generations may have become dearer: an edit can wake a board that cost nothing.
    void forgetPace() { nextBatch_ = 1; }
    /// Waits for work under way, for callers that keep time.
    virtual void finish() {}
    /// Generations in one pass over memory. Multiples of it advance fastest.
    virtual std::uint64_t stride() const { return 1; }

    virtual Board read(const Rect& region) const = 0;
    virtual void write(Point at, const Board& cells, Blend blend) = 0;
    /// Adds the live cells of `cells`, without holding them all at once.
    virtual void paint(const CellSource& cells);
    /// Kills every cell of `region`.
    virtual void clear(const Rect& region);
    /// Replaces every cell of a bounded board.
    virtual void fill(const Soup& soup) { fillRegion(world_.bounds, soup); }
    /// Replaces the cells of `region`, where the soup then starts.
    void fillRegion(const Rect& region, const Soup& soup, Soup::RowMaker makeRow = Soup::plainRow,
                    const Progress& progress = {});

    virtual std::uint64_t population() const { return census().population; }
    Census census() const override = 0;
    /// The bounds, or on the plane the box around the live cells.
    Rect extent() const { return world_.isPlane() ? census().box : world_.bounds; }
    CellHash hash() const override;
    void visit(const SpanVisitor& visitor) const override { visit(census().box, visitor); }
    void visit(const Rect& region, const SpanVisitor& visitor) const;
    void visitPatches(const PatchVisitor& visitor) const override {
        visitPatchesIn(census().box, visitor);
    }
    /// Visits at least the live cells of `region`. On the plane, patches may reach outside it.
    virtual void visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const;
    virtual DensityLevels density(const SampleGrid& grid) const;

protected:
    using BandVisitor = std::function<void(Coord y, const Board& band)>;

    /// Up to here, a view of the plane has so few cells that counting them all beats finding the
    /// live ones.
    static constexpr Coord largestDenseBlock = 4;

    explicit Engine(const World& world) : world_(world) {}

    /// These step from generation() and return how far, which the caller then adds to it. If they
    /// throw, no cell has changed.
    virtual std::uint64_t step(std::uint64_t most) = 0;
    virtual std::uint64_t stepFor(double seconds, std::uint64_t most);
    /// Hands over `region` as bands of its full width, in any order and from any thread. Empty
    /// bands may be left out.
    virtual void scan(const Rect& region, const BandVisitor& visitor) const;

private:
    void requireRoomFor(std::uint64_t generations) const;

    World world_;
    std::uint64_t generation_ = 0;
    double nextBatch_ = 1;
};

/// Cuts `region` into bands of its full width that are small enough to hold, from the top.
void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visitor);

}  // namespace teralife
