#pragma once

#include "engines/registry.hpp"
#include "formats/bitmap_rows.hpp"
#include "mpi/team.hpp"

namespace teralife::mpi {

/// One rank's rows of a bounded board, on an ordinary engine. band.cpp explains the stepping.
/// Every rank must make each call that is not const.
class Band {
public:
    /// `halo` is the generations between exchanges; 0 lets the engines decide.
    Band(Team& team, EngineFactory& factory, const std::string& engineName, const World& world,
         std::uint64_t generations, Coord halo);

    /// Null if the board has fewer rows than there are ranks, and this one has none.
    Engine* engine() const { return engine_.get(); }
    Rect cellsOf(int rank) const;
    Coord halo() const { return halo_; }

    void step(std::uint64_t firstGeneration, std::uint64_t generations);
    void fill(Soup soup);
    void readRows(const BitmapRows& rows);
    void writeRows(const BitmapRows& rows);

private:
    /// Where a band meets the next one.
    struct Seam {
        Rect around;  ///< On a torus, it may run past the board's top or bottom.
        Rect own;     ///< The rows that the band's engine alone gets wrong.
    };

    std::vector<Seam> seamsOf(int rank) const;
    /// Calls `visitor(rows, offset)` for each piece of a rank's band that, moved by `offset`, lies
    /// in `around`.
    void forEachOverlap(int rank, const Rect& around,
                        const std::function<void(const Rect&, Point)>& visitor) const;
    void round(std::uint64_t firstGeneration, std::uint64_t generations);

    Team& team_;
    World world_;
    Coord halo_ = 0;
    RowType rowType_;
    std::unique_ptr<Engine> engine_;
    std::vector<std::unique_ptr<Engine>> seamEngines_;
};

}  // namespace teralife::mpi
