#include "engines/cpu/sparse_engine.hpp"

#include <numeric>
#include <tuple>

#include "core/error.hpp"
#include "core/stopwatch.hpp"

namespace teralife::cpu {
namespace {

constexpr int self = 4;
/// Two buffers, the record, and its entries in the map and the lists.
constexpr double bytesPerTile = 2 * sizeof(Tile) + 200;

std::size_t tilesWithin(double bytes) {
    constexpr double mostIndices = 0x1p31;
    return static_cast<std::size_t>(std::min(bytes / bytesPerTile, mostIndices));
}

constexpr Point offsetOf(int neighbour) {
    return {neighbour % 3 - 1, neighbour / 3 - 1};
}

std::uint64_t unionOf(ConstBitRow rows) {
    return std::reduce(rows.begin(), rows.end(), std::uint64_t{0}, std::bit_or());
}

}  // namespace

SparseEngine::SparseEngine(const Rule& rule, double memoryBytes, const Options& options)
    : PlaneEngine(rule),
      options_(options),
      rule_(rule, LineAxis::horizontal),
      mostTiles_(tilesWithin(memoryBytes)),
      buffers_((mostTiles_ + 1) * 2 * Tile::side) {}

std::uint64_t SparseEngine::stepFor(double seconds, std::uint64_t most) {
    constexpr std::size_t tilesBetweenClocks = 500;
    const Stopwatch watch;
    std::uint64_t done = 0;
    for (std::size_t stepped = 0; done < most; stepped += stepping_.size()) {
        if (stepped > tilesBetweenClocks) {
            if (watch.seconds() > seconds) break;
            stepped = 0;
        }
        const std::uint64_t depth = std::min<std::uint64_t>(most - done, Tile::depth);
        try {
            pass({rule_, generation() + done, static_cast<Coord>(depth)});
        } catch (const Error&) {
            if (done > 0) break;  // The next call will meet it again, with nothing done.
            throw;
        }
        // With nothing awake, every further pass of this length would find the same.
        done += stepping_.empty() ? (most - done) / depth * depth : depth;
    }
    return done;
}

void SparseEngine::pass(const Generations& generations) {
    // All that can fail comes before any cell changes.
    if (!history_.repeats(world().rule, generations.first, generations.count)) mustWakeAll_ = true;
    if (mustWakeAll_) {
        for (const Index index : tilesIn(wholePlane)) wakeAroundLiveCells(index);
        mustWakeAll_ = false;
    }
    if (byPlace_.size() > dropAt_) dropEmptyTiles();
    for (; !missing_.empty(); missing_.pop_back()) wake(findOrMake(missing_.back()));
    if (isNearLimit_ && population() != 0) requireOnPlane(census().box.grown(generations.count));

    stepping_.swap(awake_);
    awake_.clear();
    changes_.resize(stepping_.size());
    const auto stepShare = [&](Coord begin, Coord end) {
        for (Coord i = begin; i < end; ++i) {
            const Record& record = records_[stepping_[i]];
            TilesAround around;
            for (int n = 0; n < 9; ++n) around[n] = &tile(record.around[n]);
            changes_[i] = options_.kernels->stepTile(generations, around,
                                                     buffer(stepping_[i], record.side ^ 1));
        }
    };
    constexpr Coord tilesPerThread = 400;
    const Coord count = std::ssize(stepping_);
    if (const Coord shares = std::min<Coord>(count / tilesPerThread, options_.threads);
        shares > 1) {
        parallelFor(shares, options_.threads, [&](Coord share) {
            stepShare(count * share / shares, count * (share + 1) / shares);
        });
    } else {
        stepShare(0, count);
    }

    for (const Index index : stepping_) {
        records_[index].side ^= 1;
        records_[index].awake = false;
    }
    for (Coord i = 0; i < count; ++i) wakeAround(stepping_[i], changes_[i]);
}

void SparseEngine::wake(Index index) {
    if (!std::exchange(records_[index].awake, true)) awake_.push_back(index);
}

void SparseEngine::wakeAround(Index index, const TileColumns& columns) {
    constexpr std::array reaches{lowBits(Tile::depth), allBits, ~lowBits(Tile::side - Tile::depth)};
    unsigned reached = 0;
    for (int n = 0; n < 9; ++n) reached |= ((columns[n / 3] & reaches[n % 3]) != 0 ? 1U : 0U) << n;
    const Record& record = records_[index];
    for (; reached != 0; reached &= reached - 1) {
        const int n = std::countr_zero(reached);
        if (record.around[n] != 0) {
            wake(record.around[n]);
        } else {
            missing_.push_back(record.place + offsetOf(n));
        }
    }
}

void SparseEngine::wakeAroundLiveCells(Index index) {
    const ConstBitRow rows = tile(index).rows;
    wakeAround(index,
               {unionOf(rows.first(Tile::depth)), unionOf(rows), unionOf(rows.last(Tile::depth))});
}

SparseEngine::Index SparseEngine::findOrMake(Point place) {
    if (const auto found = byPlace_.find(place); found != byPlace_.end()) return found->second;
    if (byPlace_.size() == mostTiles_) failForMemory();
    if (free_.empty()) {
        free_.push_back(static_cast<Index>(records_.size()));
        records_.emplace_back();
    }
    const Index index = free_.back();
    free_.pop_back();
    byPlace_.emplace(place, index);
    records_[index].place = place;
    for (int n = 0; n < 9; ++n) {
        const auto found = byPlace_.find(place + offsetOf(n));
        if (found == byPlace_.end()) continue;
        records_[index].around[n] = found->second;
        records_[found->second].around[8 - n] = index;
    }
    isNearLimit_ = isNearLimit_ || !wholePlane.contains(cellsAt(place));
    return index;
}

void SparseEngine::dropEmptyTiles() {
    for (Index index = 1; index < records_.size(); ++index) {
        Record& record = records_[index];
        if (record.around[self] == 0 || record.awake || unionOf(tile(index).rows) != 0) continue;
        for (int n = 0; n < 9; ++n) records_[record.around[n]].around[8 - n] = 0;
        record.around = {};
        byPlace_.erase(record.place);
        free_.push_back(index);
    }
    constexpr std::size_t slack = 256;
    dropAt_ = std::min(byPlace_.size() * 3 / 2 + slack, std::midpoint(byPlace_.size(), mostTiles_));
}

std::vector<SparseEngine::Index> SparseEngine::tilesIn(const Rect& region) const {
    if (region.empty()) return {};
    const Rect places = region.inBlocks({Tile::side, Tile::side});
    std::vector<Index> found;
    if (places.size().area() * 8 < static_cast<double>(records_.size())) {
        forEachPiece(places, {1, 1}, [&](const Rect& place) {
            const auto entry = byPlace_.find(place.origin());
            if (entry != byPlace_.end()) found.push_back(entry->second);
        });
        return found;
    }
    for (const Record& record : records_) {
        if (record.around[self] != 0 && places.contains(record.place))
            found.push_back(record.around[self]);
    }
    return found;
}

void SparseEngine::replace(const Rect& region, const CellSource& cells) {
    const Census census = cells.census();
    requireOnPlane(census.box);
    if (static_cast<double>(census.population) > areaOf(mostTiles_)) failForMemory();
    // The new cells wait here until they are known to fit.
    std::unordered_map<Point, std::array<std::uint64_t, Tile::side>> added;
    cells.visitPatches([&](Point origin, ConstBitRow rows) {
        addToBlocks<Tile::side>(origin, rows, [&](Point place) { return added[place].data(); });
        if (added.size() > mostTiles_) failForMemory();
    });
    const bool isTight = byPlace_.size() + added.size() > mostTiles_;
    if (isTight) {
        const auto stays = [&](const auto& entry) {
            return !added.contains(entry.first) && !region.contains(cellsAt(entry.first)) &&
                   unionOf(tile(entry.second).rows) != 0;
        };
        if (added.size() + std::ranges::count_if(byPlace_, stays) > mostTiles_) failForMemory();
    }

    clearTiles(region);
    if (isTight || region == wholePlane) {
        for (const Index index : std::exchange(awake_, {})) records_[index].awake = false;
        missing_.clear();
        mustWakeAll_ = true;
        dropEmptyTiles();
    }
    for (const auto& [place, rows] : added) {
        const Index index = findOrMake(place);
        std::ranges::transform(rows, tile(index).rows, tile(index).rows.begin(), std::bit_or());
        wakeAroundLiveCells(index);
    }
}

void SparseEngine::failForMemory() const {
    throw MemoryLimit(static_cast<double>(mostTiles_) * bytesPerTile);
}

void SparseEngine::clearTiles(const Rect& region) {
    for (const Index index : tilesIn(region)) {
        const Rect cells = cellsAt(records_[index].place);
        const Rect inside = cells.clipped(region);
        wakeAroundLiveCells(index);
        for (Coord y = inside.y; y < inside.bottom(); ++y) {
            tile(index).rows[y - cells.y] &= ~columnsIn(inside, cells.origin());
        }
    }
}

void SparseEngine::visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const {
    for (const Index index : tilesIn(region)) {
        const ConstBitRow rows = tile(index).rows;
        if (unionOf(rows) != 0) visitor(cellsAt(records_[index].place).origin(), rows);
    }
}

std::uint64_t SparseEngine::population() const {
    std::uint64_t total = 0;
    for (Index index = 1; index < records_.size(); ++index)
        total += options_.kernels->count(tile(index).rows);
    return total;
}

Census SparseEngine::census() const {
    Census census{population(), {}};
    for (const Index index : tilesIn(wholePlane)) {
        const Rect cells = cellsAt(records_[index].place);
        if (!census.box.contains(cells))
            census.box = census.box.united(boxOfPatch(cells.origin(), tile(index).rows));
    }
    return census;
}

void SparseEngine::visit(const SpanVisitor& visitor) const {
    std::vector<std::tuple<Coord, Coord, const std::uint64_t*>> tiles;
    visitPatches([&](Point origin, ConstBitRow rows) {
        tiles.emplace_back(origin.y, origin.x, rows.data());
    });
    std::ranges::sort(tiles);
    for (auto band = tiles.begin(); band != tiles.end();) {
        const auto end = std::find_if(band, tiles.end(), [&](const auto& each) {
            return std::get<0>(each) != std::get<0>(*band);
        });
        for (Coord row = 0; row < Tile::side; ++row) {
            for (const auto& [y, x, rows] : std::span(band, end)) {
                if (rows[row] != 0) visitor({x, y + row}, {&rows[row], 1});
            }
        }
        band = end;
    }
}

}  // namespace teralife::cpu
