#include "engines/cpu/sparse_engine.hpp"

#include <numeric>
#include <unordered_set>

#include "core/error.hpp"
#include "core/patches.hpp"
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

bool SparseEngine::isTight(const Rect& region, const CellSource& cells) const {
    const auto [population, box] = cells.census();
    requireOnPlane(box);
    if (static_cast<double>(population) > areaOf(mostTiles_)) failForMemory();
    const double mostAdded = std::min(static_cast<double>(population),
                                      box.inBlocks({Tile::side, Tile::side}).size().area());
    if (mostAdded <= static_cast<double>(mostTiles_ - byPlace_.size())) return false;

    std::unordered_set<Point> needed;
    for (const auto& [place, index] : byPlace_) {
        if (!region.contains(cellsAt(place)) && unionOf(tile(index).rows) != 0)
            needed.insert(place);
    }
    Tile unused{};
    cells.visitPatches([&](Point origin, ConstBitRow rows) {
        addToBlocks<Tile::side>(origin, rows, [&](Point place) {
            needed.insert(place);
            return unused.rows.data();
        });
        if (needed.size() > mostTiles_) failForMemory();
    });
    return true;
}

void SparseEngine::replace(const Rect& region, const CellSource& cells) {
    const bool needsRoom = isTight(region, cells);
    mustWakeAll_ = mustWakeAll_ || region == wholePlane;
    clearTiles(region);
    if (needsRoom) restartWithoutEmptyTiles();
    std::vector<Index> written;
    cells.visitPatches([&](Point origin, ConstBitRow rows) {
        addToBlocks<Tile::side>(origin, rows, [&](Point place) {
            const Index index = findOrMake(place);
            if (!std::exchange(records_[index].written, true)) written.push_back(index);
            return tile(index).rows.data();
        });
    });
    for (const Index index : written) {
        records_[index].written = false;
        if (!mustWakeAll_) wakeAroundLiveCells(index);
    }
    if (region == wholePlane) restartWithoutEmptyTiles();
}

void SparseEngine::restartWithoutEmptyTiles() {
    for (const Index index : std::exchange(awake_, {})) records_[index].awake = false;
    missing_.clear();
    mustWakeAll_ = true;
    dropEmptyTiles();
}

void SparseEngine::failForMemory() const {
    throw MemoryLimit(static_cast<double>(mostTiles_) * bytesPerTile);
}

void SparseEngine::clearTiles(const Rect& region) {
    for (const Index index : tilesIn(region)) {
        const Rect cells = cellsAt(records_[index].place);
        const Rect inside = cells.clipped(region);
        if (!mustWakeAll_) wakeAroundLiveCells(index);
        const std::uint64_t kept = ~columnsIn(inside, cells.origin());
        for (std::uint64_t& row :
             std::span(tile(index).rows).subspan(inside.y - cells.y, inside.height))
            row &= kept;
    }
}

bool SparseEngine::isRepetitive() const {
    constexpr std::size_t samples = 512;
    if (awake_.size() < 2 * samples) return false;
    std::unordered_set<std::string_view> distinct;
    std::size_t occupied = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const Tile& each = tile(awake_[i * awake_.size() / samples]);
        if (unionOf(each.rows) == 0) continue;
        ++occupied;
        distinct.emplace(reinterpret_cast<const char*>(&each), sizeof each);
    }
    return distinct.size() < occupied / 2;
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
    // With no copy, since a tile's rows stay where they are.
    std::vector<Patch> patches;
    visitPatches([&](Point origin, ConstBitRow rows) { patches.push_back({origin, rows}); });
    visitInReadingOrder(std::move(patches), visitor);
}

}  // namespace teralife::cpu
