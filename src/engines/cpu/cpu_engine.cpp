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

        // Equal shares, as large as balance allows: each cut repeats `depth` rows of work.
        constexpr Coord tilesPerShare = 32;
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

void CpuEngine::forEachSheets(const Rect& inside,
                              const std::function<void(Sheets&)>& visitor) const {
    if (inside.empty()) return;
    const Rect strips = inside.inBlocks({layout_.stripWidth, 1});
    const Coord width =
        strips.scaled({layout_.stripWidth, 1}).clipped(Rect::at({}, layout_.size)).width;
    // The region's rows, folded into one band, may run past its end and go on from its start.
    const Coord first = inside.height >= layout_.bandRows ? 0 : inside.y % layout_.bandRows;
    const Coord end = first + std::min(inside.height, layout_.bandRows);
    const Coord firstTile = layout_.tileOf(first);
    const Coord tiles = std::min(layout_.tileOf(end - 1) - firstTile + 1, layout_.tilesPerStrip);
    // Sheets are kept small enough to stay in the L2 cache.
    const Coord sheetRows = std::max<Coord>(1, (Coord{1} << 21) / (width * layout_.lanes));

    const double work = static_cast<double>((end - first) * width * layout_.lanes);
    parallelFor(tiles, threadsFor(work * conversionCost), [&](Coord i) {
        const Coord tile = (firstTile + i) % layout_.tilesPerStrip;
        const Coord top = layout_.firstRowOf(tile);
        const Rect ofTile{strips.x, top, strips.width, layout_.firstRowOf(tile + 1) - top};
        for (const Coord fold : {Coord{0}, layout_.bandRows}) {
            const Rect wanted = ofTile.clipped({strips.x, first - fold, strips.width, end - first});
            forEachPiece(wanted, {strips.width, sheetRows}, [&](const Rect& piece) {
                Sheets sheets{piece, {}};
                for (Coord lane = 0; lane < layout_.lanes; ++lane) {
                    sheets.byLane.emplace_back(Size{width, piece.height});
                }
                visitor(sheets);
            });
        }
    });
}

Rect CpuEngine::areaOf(const Sheets& sheets, Coord lane) const {
    return Rect::at(
               {sheets.strips.x * layout_.stripWidth, lane * layout_.bandRows + sheets.strips.y},
               sheets.byLane[lane].size())
        .clipped(Rect::at({}, layout_.size));
}

PlainRows CpuEngine::plainRows(Sheets& sheets, Coord strip, Coord row) const {
    const Coord word = (strip - sheets.strips.x) * layout_.stripWidth / wordBits;
    PlainRows plain{};
    for (Coord lane = 0; lane < layout_.lanes; ++lane) {
        plain[lane] = &sheets.byLane[lane].row(row - sheets.strips.y)[word];
    }
    return plain;
}

bool CpuEngine::unpack(Sheets& sheets) const {
    bool any = false;
    for (Coord strip = sheets.strips.x; strip < sheets.strips.right(); ++strip) {
        if (!tiles_.isOccupied(strip, sheets.strips.y)) continue;
        any = true;
        for (Coord row = sheets.strips.y; row < sheets.strips.bottom(); ++row) {
            kernels_.unpack(layout_, strip, current_.data() + layout_.offsetOf(strip, row),
                            plainRows(sheets, strip, row));
        }
    }
    return any;
}

void CpuEngine::pack(Sheets& sheets) {
    for (Coord strip = sheets.strips.x; strip < sheets.strips.right(); ++strip) {
        tiles_.recordEdit(strip, sheets.strips.y);
        for (Coord row = sheets.strips.y; row < sheets.strips.bottom(); ++row) {
            kernels_.pack(layout_, strip, plainRows(sheets, strip, row),
                          current_.data() + layout_.offsetOf(strip, row));
        }
    }
}

void CpuEngine::scan(const Rect& region, const BandVisitor& visitor) const {
    const Point origin = world().bounds.origin();
    const Rect wanted = region.moved(-origin);
    forEachSheets(wanted.clipped(Rect::at({}, layout_.size)), [&](Sheets& sheets) {
        if (!unpack(sheets)) return;
        for (Coord lane = 0; lane < layout_.lanes; ++lane) {
            const Board& sheet = sheets.byLane[lane];
            const Rect area = areaOf(sheets, lane);
            const Rect shared = area.clipped(wanted);
            if (shared.empty()) continue;
            const Rect band = Rect{wanted.x, shared.y, wanted.width, shared.height};
            if (band == Rect::at(area.origin(), sheet.size())) {
                visitor(origin.y + band.y, sheet);
            } else {
                visitor(origin.y + band.y, sheet.cropped(band.moved(-area.origin())));
            }
        }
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
    forEachSheets(inside, [&](Sheets& sheets) {
        unpack(sheets);
        for (Coord lane = 0; lane < layout_.lanes; ++lane) {
            const Rect area = areaOf(sheets, lane);
            const Rect shared = area.clipped(inside);
            for (Coord y = shared.y; y < shared.bottom(); ++y) {
                blitRow(sheets.byLane[lane].row(y - area.y), written.x - area.x,
                        cells.row(y - written.y), shared.right() - written.x, blend);
            }
        }
        pack(sheets);
    });
}

void CpuEngine::fill(const Soup& soup) {
    forEachSheets(Rect::at({}, layout_.size), [&](Sheets& sheets) {
        for (Coord lane = 0; lane < layout_.lanes; ++lane) {
            const Rect area = areaOf(sheets, lane);
            for (Coord y = 0; y < area.height; ++y) {
                kernels_.soup(soup, area.y + y, sheets.byLane[lane].row(y));
            }
            sheets.byLane[lane].clearPadding();
        }
        pack(sheets);
    });
}

}  // namespace teralife::cpu
