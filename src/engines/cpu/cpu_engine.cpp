#include "engines/cpu/cpu_engine.hpp"

#include <fmt/core.h>

#include <atomic>
#include <mutex>

namespace teralife::cpu {
namespace {

Layout planWithinMemory(const World& world, const Options& options) {
    const Size size = world.bounds.size();
    const Layout layout = Layout::plan(size, world.edges, options.kernels->lanes, options.threads);
    requireMemory(
        2.0 * sizeof(std::uint64_t) * static_cast<double>(layout.offsetOf(layout.strips, 0)),
        "a " + toString(size) + " board");
    return layout;
}

/// Converting a cell to or from a plain row costs about as much as this many generations.
constexpr double conversionCost = 8;

}  // namespace

std::string Options::describe() const {
    return fmt::format("{}, {}, {} thread{}", processorName(), kernels->name, threads,
                       threads == 1 ? "" : "s");
}

CpuEngine::CpuEngine(const World& world, const Options& options)
    : Engine(world),
      options_(options),
      kernels_(*options.kernels),
      layout_(planWithinMemory(world, options)),
      rule_(world.rule, LineAxis::vertical),
      current_(layout_.offsetOf(layout_.strips, 0)),
      previous_(layout_.offsetOf(layout_.strips, 0)),
      tiles_(layout_) {}

int CpuEngine::threadsFor(double cells) const {
    // Less work than this, about ten microseconds' worth, does not pay for waking a thread.
    constexpr double cellsPerThread = 3e6;
    return static_cast<int>(std::clamp<double>(cells / cellsPerThread, 1, options_.threads));
}

std::uint64_t CpuEngine::step(std::uint64_t generations) {
    for (std::uint64_t done = 0; done < generations;) {
        const std::uint64_t depth = std::min<std::uint64_t>(generations - done, layout_.depth);
        const Pass pass{layout_,
                        rule_,
                        current_.data(),
                        previous_.data(),
                        generation() + done,
                        static_cast<Coord>(depth)};
        const std::vector<Run> awake =
            tiles_.awakeTiles(history_.repeats(world().rule, pass.firstGeneration, depth));
        const Coord count = std::ssize(awake);
        if (count == 0) {
            // Every further pass of this length would find the same.
            done += (generations - done) / depth * depth;
            continue;
        }

        // Enough shares to even out unequal cores, and no more: each cut repeats `depth` rows.
        constexpr Coord tilesPerShare = 16;
        const Coord cellsPerTile = layout_.offsetOf(0, layout_.firstRowOf(1)) * wordBits;
        const int threads =
            threadsFor(static_cast<double>(count * cellsPerTile) * static_cast<double>(depth + 2));
        const Coord shares = threads * std::max<Coord>(1, count / tilesPerShare / threads);
        parallelFor(shares, threads, [&](Coord share) {
            stepTiles(pass, {awake.begin() + count * share / shares,
                             awake.begin() + count * (share + 1) / shares});
        });
        std::swap(current_, previous_);
        done += depth;
    }
    return generations;
}

void CpuEngine::stepTiles(const Pass& pass, std::span<const Run> tiles) {
    while (!tiles.empty()) {
        Run run = tiles.front();
        std::size_t joined = 1;
        for (; joined < tiles.size(); ++joined) {
            if (tiles[joined].strip != run.strip || tiles[joined].firstRow != run.endRow) break;
            run.endRow = tiles[joined].endRow;
        }
        kernels_.step(pass, run);
        for (const Run& tile : tiles.first(joined)) {
            if (options_.skipStill) {
                tiles_.recordPass(tile, pass.source, pass.target);
            } else {
                tiles_.recordEdit(tile.strip, tile.firstRow);
            }
        }
        tiles = tiles.subspan(joined);
    }
}

std::uint64_t CpuEngine::population() const {
    const std::vector<Run> occupied = tiles_.occupiedTiles();
    std::atomic<std::uint64_t> total = 0;
    parallelFor(std::ssize(occupied), threadsFor(layout_.size.area()), [&](Coord i) {
        const auto [strip, firstRow, endRow] = occupied[i];
        total += kernels_.count({current_.data() + layout_.offsetOf(strip, firstRow),
                                 current_.data() + layout_.offsetOf(strip, endRow)});
    });
    return total;
}

Census CpuEngine::census() const {
    const std::vector<Run> occupied = tiles_.occupiedTiles();
    Rect box;
    std::mutex uniting;
    parallelFor(std::ssize(occupied), threadsFor(layout_.size.area()), [&](Coord i) {
        const Rect part = kernels_.extent(layout_, current_.data(), occupied[i]);
        const std::scoped_lock lock(uniting);
        box = box.united(part);
    });
    return box.empty() ? Census{} : Census{population(), box.moved(world().bounds.origin())};
}

void CpuEngine::forEachSheet(const Rect& inside, const std::function<void(Sheet&)>& visitor) const {
    if (inside.empty()) return;
    const Rect strips = inside.inBlocks({layout_.stripWidth, 1});
    const Rect columns = strips.scaled({layout_.stripWidth, 1}).clipped(Rect::at({}, layout_.size));
    // The region's rows, folded into one band, may run past its end and go on from its start.
    const Coord first = inside.height >= layout_.bandRows ? 0 : inside.y % layout_.bandRows;
    const Coord end = first + std::min(inside.height, layout_.bandRows);
    const Coord firstTile = layout_.tileOf(first);
    const Coord tiles = std::min(layout_.tileOf(end - 1) - firstTile + 1, layout_.tilesPerStrip);
    // What a sheet's rows hold in all lanes stays in the L2 cache while each lane takes its turn.
    const Coord sheetRows =
        std::max<Coord>(1, (Coord{1} << 22) / (columns.width * layout_.lanes * layout_.lanes)) *
        layout_.lanes;

    parallelFor(tiles, threadsFor(columns.size().area() * conversionCost), [&](Coord i) {
        const Coord tile = (firstTile + i) % layout_.tilesPerStrip;
        const Coord top = layout_.firstRowOf(tile);
        const Rect ofTile{columns.x, top, columns.width, layout_.firstRowOf(tile + 1) - top};
        forEachPiece(ofTile, {columns.width, sheetRows}, [&](const Rect& piece) {
            for (Coord lane = 0; lane < layout_.lanes; ++lane) {
                const Coord bandTop = lane * layout_.bandRows;
                const Rect area = piece.moved({0, bandTop}).clipped(columns);
                if (area.empty()) continue;
                Sheet sheet{lane,
                            {strips.x, area.y - bandTop, strips.width, area.height},
                            area,
                            Board(area.size())};
                visitor(sheet);
            }
        });
    });
}

template <class Convert>
void CpuEngine::forEachRowGroup(Sheet& sheet, Coord strip, Convert convert) const {
    const Coord word = (strip - sheet.strips.x) * layout_.stripWidth / wordBits;
    std::array<std::uint64_t, maxRowVectors> unused{};
    for (Coord first = 0; first < sheet.strips.height; first += layout_.lanes) {
        const Coord rows = std::min(layout_.lanes, sheet.strips.height - first);
        PlainRows plain;
        for (Coord row = 0; row < layout_.lanes; ++row)
            plain[row] = row < rows ? &sheet.cells.row(first + row)[word] : unused.data();
        convert(current_.data() + layout_.offsetOf(strip, sheet.strips.y + first) + sheet.lane,
                rows, plain);
    }
}

bool CpuEngine::unpack(Sheet& sheet) const {
    const Coord rowWords = layout_.rowWords();
    const Coord lanes = layout_.lanes;
    alignas(64) RowGroup group{};
    bool any = false;
    for (Coord strip = sheet.strips.x; strip < sheet.strips.right(); ++strip) {
        if (!tiles_.isOccupied(strip, sheet.strips.y)) continue;
        any = true;
        forEachRowGroup(sheet, strip,
                        [&](const std::uint64_t* stored, Coord rows, const PlainRows& plain) {
                            for (Coord row = 0; row < rows; ++row) {
                                for (Coord at = 0; at < rowWords; at += lanes)
                                    group[at + row] = stored[row * rowWords + at];
                            }
                            kernels_.unpack(layout_, strip, group.data(), plain);
                        });
    }
    return any;
}

void CpuEngine::pack(Sheet& sheet) {
    const Coord rowWords = layout_.rowWords();
    const Coord lanes = layout_.lanes;
    alignas(64) RowGroup group;
    for (Coord strip = sheet.strips.x; strip < sheet.strips.right(); ++strip) {
        tiles_.recordEdit(strip, sheet.strips.y);
        forEachRowGroup(sheet, strip,
                        [&](std::uint64_t* stored, Coord rows, const PlainRows& plain) {
                            kernels_.pack(layout_, strip, plain, group.data());
                            for (Coord row = 0; row < rows; ++row) {
                                for (Coord at = 0; at < rowWords; at += lanes)
                                    stored[row * rowWords + at] = group[at + row];
                            }
                        });
    }
}

void CpuEngine::scan(const Rect& region, const BandVisitor& visitor) const {
    const Point origin = world().bounds.origin();
    const Rect wanted = region.moved(-origin);
    forEachSheet(wanted.clipped(Rect::at({}, layout_.size)), [&](Sheet& sheet) {
        if (!unpack(sheet)) return;
        const Rect band{wanted.x, sheet.area.y, wanted.width, sheet.area.height};
        if (band == sheet.area) return visitor(origin.y + band.y, sheet.cells);
        visitor(origin.y + band.y, sheet.cells.cropped(band.moved(-sheet.area.origin())));
    });
}

Board CpuEngine::read(const Rect& region) const {
    Board board(region.size());
    scan(region, [&](Coord y, const Board& band) {
        std::ranges::copy(band.words(), board.row(y - region.y).begin());
    });
    return board;
}

void CpuEngine::write(Point at, const Board& cells, Blend blend) {
    const Rect written = Rect::at(at - world().bounds.origin(), cells.size());
    const Rect inside = written.clipped(Rect::at({}, layout_.size));
    forEachSheet(inside, [&](Sheet& sheet) {
        if (blend != Blend::replace || !written.contains(sheet.area)) unpack(sheet);
        sheet.cells.blit(cells, written.origin() - sheet.area.origin(), blend);
        pack(sheet);
    });
}

void CpuEngine::fill(const Soup& soup) {
    // With every band to fill, a row is packed straight into its place.
    const int threads = threadsFor(layout_.size.area() * conversionCost);
    parallelFor(layout_.tilesPerStrip, threads, [&](Coord tile) {
        Board rows({layout_.size.width, layout_.lanes});
        for (Coord row = layout_.firstRowOf(tile); row < layout_.firstRowOf(tile + 1); ++row) {
            for (Coord lane = 0, y = row; lane < layout_.lanes; ++lane, y += layout_.bandRows) {
                if (y < layout_.size.height) {
                    kernels_.soup(soup, {0, y}, rows.row(lane));
                } else {
                    std::ranges::fill(rows.row(lane), 0);
                }
            }
            rows.clearPadding();
            for (Coord strip = 0; strip < layout_.strips; ++strip) {
                PlainRows plain;
                for (Coord lane = 0; lane < layout_.lanes; ++lane)
                    plain[lane] = &rows.row(lane)[strip * layout_.stripWidth / wordBits];
                kernels_.pack(layout_, strip, plain,
                              current_.data() + layout_.offsetOf(strip, row));
            }
        }
        for (Coord strip = 0; strip < layout_.strips; ++strip)
            tiles_.recordEdit(strip, layout_.firstRowOf(tile));
    });
}

}  // namespace teralife::cpu
