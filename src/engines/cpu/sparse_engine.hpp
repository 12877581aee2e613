#pragma once

#include <unordered_map>

#include "core/pass_history.hpp"
#include "core/plane_engine.hpp"
#include "engines/cpu/cpu_engine.hpp"

namespace teralife::cpu {

/// The cpu engine on the unbounded plane: small tiles, wherever there are cells.
///
/// A pass takes up to Tile::depth generations, so a tile depends only on its own cells and on that
/// many of each neighbour's. If none of those changed in the last pass, and this pass is as long,
/// the tile cannot change and is not looked at. A change wakes the tiles that depend on it, and
/// makes them if need be, which is how the engine follows the pattern.
class SparseEngine final : public PlaneEngine {
public:
    SparseEngine(const Rule& rule, double memoryBytes, const Options& options = {});

    std::string name() const override { return "cpu"; }
    std::string device() const override { return options_.describe(); }
    std::uint64_t stride() const override { return Tile::depth; }

    void replace(const Rect& region, const CellSource& cells) override;
    std::uint64_t population() const override;
    Census census() const override;
    void visit(const SpanVisitor& visitor) const override;
    void visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const override;

    /// The cells of all tiles, and of those that the next pass will step.
    double storedArea() const { return areaOf(byPlace_.size()); }
    double awakeArea() const { return areaOf(awake_.size()); }

    /// Whether there are many awake tiles, and a sample finds most of them alike.
    bool isRepetitive() const;

private:
    /// Tile 0 is empty, and stands for every tile that does not exist.
    using Index = std::uint32_t;
    struct Record {
        Point place;                    ///< In tiles.
        std::array<Index, 9> around{};  ///< As TilesAround. All 0 if the record is free.
        std::uint8_t side = 0;          ///< Which of its two buffers is current.
        bool awake = false;
        bool written = false;  ///< By the replace that is under way.
    };

    static double areaOf(std::size_t tiles) {
        return static_cast<double>(tiles * Tile::side * Tile::side);
    }
    static Rect cellsAt(Point place) {
        return Rect::at(place, {1, 1}).scaled({Tile::side, Tile::side});
    }
    Tile& buffer(Index index, unsigned side) const {
        return reinterpret_cast<Tile*>(buffers_.data())[std::size_t{2} * index + side];
    }
    Tile& tile(Index index) const { return buffer(index, records_[index].side); }

    std::uint64_t stepFor(double seconds, std::uint64_t most) override;
    void pass(const Generations& generations);

    Index findOrMake(Point place);
    void wake(Index index);
    /// Wakes the tiles that depend on these cells of one.
    void wakeAround(Index index, const TileColumns& columns);
    void wakeAroundLiveCells(Index index);
    /// Whether a replace may need the room of the empty tiles. Throws if it cannot be done at all.
    bool isTight(const Rect& region, const CellSource& cells) const;
    void clearTiles(const Rect& region);
    void restartWithoutEmptyTiles();
    /// Of those that are asleep.
    void dropEmptyTiles();
    [[noreturn]] void failForMemory() const;

    std::vector<Index> tilesIn(const Rect& region) const;

    Options options_;
    CompiledRule rule_;
    std::size_t mostTiles_;
    ZeroedWords buffers_;
    std::vector<Record> records_{1};
    std::vector<Index> free_;
    std::unordered_map<Point, Index> byPlace_;
    std::size_t dropAt_ = 0;  ///< How many tiles make it worth looking for empty ones.
    bool isNearLimit_ = false;

    PassHistory history_;
    bool mustWakeAll_ = false;
    std::vector<Index> awake_;
    std::vector<Point> missing_;  ///< Tiles that the next pass must make, and step.
    std::vector<Index> stepping_;
    std::vector<TileColumns> changes_;
};

}  // namespace teralife::cpu
