// Teralife as a library. docs/library.md has an example.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "teralife/board.hpp"

namespace teralife {

/// The command line's board options, with the same meanings and defaults.
struct LifeOptions {
    std::optional<Size> size;
    std::optional<Edges> edges;
    std::string rule;             ///< Such as "B36/S23" or "B3/S23:T100,80".
    std::string engine = "auto";  ///< Or "gpu", "gpu-fragment", "cpu", "hashlife", "reference".
    int threads = 0;              ///< 0 for all.
    std::string device;           ///< A GPU's number or part of its name.
    double memoryBytes = 0;       ///< The limit on the unbounded plane; 0 for half of what is free.
};

/// A board and the engine that steps it.
///
/// Every failure is a std::runtime_error whose message is one line for the user. One thread uses a
/// Life at a time, and if a GPU may run it, that must be the thread that made it.
class Life {
public:
    /// `source` is a file in any supported format, a built-in pattern's name or an apgcode.
    static Life load(const std::string& source, const LifeOptions& options = {});
    /// `text` is what such a file holds, such as "bo$2bo$3o!".
    static Life parse(const std::string& text, const LifeOptions& options = {});
    /// Random cells, 4096 a side unless a size is given. `density` is from 0 to 1.
    static Life soup(double density, std::uint64_t seed, const LifeOptions& options = {});
    /// The unbounded plane, unless a size is given.
    static Life empty(const LifeOptions& options = {});

    Life(Life&&) noexcept;
    Life& operator=(Life&&) noexcept;
    ~Life();

    /// Steps exactly this many generations. Small advances of a bounded board are gathered into
    /// whole passes, so the work may be done during a later call; every call sees its result.
    void advance(std::uint64_t generations);
    /// Steps up to `most` generations for about this long, and returns how many, which may be 0.
    std::uint64_t advanceFor(double seconds, std::uint64_t most);
    /// Waits until all the generations asked for are done, for callers that keep time.
    void finish();

    std::uint64_t generation() const;
    std::uint64_t population() const;
    /// The smallest rectangle around the live cells; empty when there are none.
    Rect boundingBox() const;
    /// The same from every engine for the same cells, and what `teralife run` prints.
    std::uint64_t hash() const;
    /// The board's cells, centred on the origin, or wholePlane.
    Rect bounds() const;
    /// With Golly's suffix for bounds, if there are any.
    std::string rule() const;

    /// Cells outside the bounds read as dead, and writes to them are dropped. A region at a time is
    /// far quicker than a cell at a time.
    Board read(const Rect& region) const;
    void write(Point at, const Board& cells, Blend blend = Blend::replace);
    bool get(Point cell) const;
    void set(Point cell, bool alive = true);
    void clear(const Rect& region);

    /// The engine that has the board now; never "auto".
    std::string engine() const;
    /// No cell changes. If the engine cannot run this board, it throws and nothing changes.
    void setEngine(const std::string& name);

    /// The extension chooses the format, and the file is written whole or not at all. Returns a
    /// line for the user if that format could not hold the rule or the bounds.
    std::optional<std::string> save(const std::string& path) const;

    /// For Teralife's own programs.
    struct State;
    explicit Life(std::unique_ptr<State> state);
    State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

}  // namespace teralife
