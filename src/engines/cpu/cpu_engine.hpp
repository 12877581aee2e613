#pragma once

#include "core/engine.hpp"
#include "core/parallel.hpp"
#include "core/pass_history.hpp"
#include "core/system.hpp"
#include "engines/cpu/kernels.hpp"
#include "engines/cpu/tile_map.hpp"

namespace teralife::cpu {

struct Options {
    int threads = availableThreads();
    const Kernels* kernels = &availableKernels().front();
    bool skipStill = true;

    /// The processor, instruction set and threads.
    std::string describe() const;
};

/// Bit-parallel SIMD on all cores. layout.hpp explains the storage, and step-inl.hpp the kernel.
class CpuEngine final : public Engine {
public:
    explicit CpuEngine(const World& world, const Options& options = {});

    std::string name() const override { return "cpu"; }
    std::string device() const override { return options_.describe(); }
    std::uint64_t stride() const override { return layout_.depth; }

    Board read(const Rect& region) const override;
    void write(Point at, const Board& cells, Blend blend) override;
    void fill(const Soup& soup) override;
    std::uint64_t population() const override;
    Census census() const override;

private:
    /// Some of one tile's rows in one lane, across some strips, as an ordinary board.
    struct Sheet {
        Coord lane;
        Rect strips;  ///< x counts strips, and y rows of a band.
        Rect area;    ///< The same cells, from the board's top-left cell.
        Board cells;
    };
    /// A row of vectors, whose lanes hold consecutive rows of a sheet.
    using RowGroup = std::array<std::uint64_t, maxRowVectors * maxLanes>;

    std::uint64_t step(std::uint64_t generations) override;
    void stepTiles(const Pass& pass, std::span<const Run> tiles);
    void scan(const Rect& region, const BandVisitor& visitor) const override;

    /// `inside` counts from the board's top-left cell. Runs in parallel, a tile's rows a task.
    void forEachSheet(const Rect& inside, const std::function<void(Sheet&)>& visitor) const;
    /// Calls `convert(stored, rows, plain)` for each group of up to a vector's lanes of rows.
    template <class Convert>
    void forEachRowGroup(Sheet& sheet, Coord strip, Convert convert) const;
    /// Returns false if there was nothing to unpack.
    bool unpack(Sheet& sheet) const;
    void pack(Sheet& sheet);
    int threadsFor(double cells) const;

    Options options_;
    const Kernels& kernels_;
    Layout layout_;
    CompiledRule rule_;
    ZeroedWords current_;
    ZeroedWords previous_;
    TileMap tiles_;
    PassHistory history_;
};

}  // namespace teralife::cpu
