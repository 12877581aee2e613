#include "core/patches.hpp"

#include <array>
#include <utility>

#include "core/system.hpp"

namespace teralife {
namespace {

/// The first of the 64 rows that `y` is among.
constexpr Coord bandTopOf(Coord y) {
    return y & -wordBits;
}

/// `patches` lie in one band, from left to right. Those that touch are painted into one board.
void visitBand(std::span<const Patch> patches, const SpanVisitor& visitor) {
    std::vector<std::pair<Rect, Board>> groups;
    while (!patches.empty()) {
        Rect area;
        std::size_t count = 0;
        for (; count < patches.size(); ++count) {
            const auto& [origin, rows] = patches[count];
            if (count > 0 && origin.x > area.right()) break;
            area = area.united(Rect::at(origin, {wordBits, std::ssize(rows)}));
        }
        Board& board = groups.emplace_back(area, area.size()).second;
        for (const auto& [origin, rows] : patches.first(count))
            paintPatch(board, {origin - area.origin(), rows});
        patches = patches.subspan(count);
    }
    const Coord top = bandTopOf(groups.front().first.y);
    for (Coord y = top; y < top + wordBits; ++y) {
        for (const auto& [area, board] : groups) {
            if (y < area.y || y >= area.bottom()) continue;
            const ConstBitRow row = board.row(y - area.y);
            if (row.size() > 1 || row.front() != 0) visitor({area.x, y}, row);
        }
    }
}

}  // namespace

void paintPatch(Board& board, const Patch& patch) {
    const auto& [origin, rows] = patch;
    const Rect inside =
        Rect::at(origin, {wordBits, std::ssize(rows)}).clipped(Rect::at({}, board.size()));
    const std::uint64_t columns = columnsIn(inside, origin);
    const Coord index = origin.x >> 6;
    const Coord shift = origin.x & (wordBits - 1);
    const bool hasSecondWord = inside.right() > (index + 1) * wordBits;
    for (Coord y = inside.y; y < inside.bottom(); ++y) {
        const std::uint64_t cells = rows[y - origin.y] & columns;
        if (index >= 0) board.row(y)[index] |= cells << shift;
        if (hasSecondWord) board.row(y)[index + 1] |= cells >> (wordBits - shift);
    }
}

void visitPatchesOf(const Board& board, Point origin, const PatchVisitor& visitor) {
    std::array<std::uint64_t, wordBits> rows{};
    forEachPiece(Rect::at({}, board.size()), {wordBits, wordBits}, [&](const Rect& piece) {
        std::uint64_t occupied = 0;
        for (Coord y = 0; y < piece.height; ++y)
            occupied |= rows[y] = board.row(piece.y + y)[piece.x / wordBits];
        if (occupied != 0) visitor(origin + piece.origin(), std::span(rows).first(piece.height));
    });
}

void visitInReadingOrder(std::vector<Patch> patches, const SpanVisitor& visitor) {
    // By number, because the parts that reach into a second band join the list.
    for (std::size_t i = 0, count = patches.size(); i < count; ++i) {
        const auto [origin, rows] = patches[i];
        const Coord inBand = bandTopOf(origin.y) + wordBits - origin.y;
        if (std::ssize(rows) <= inBand) continue;
        patches[i].rows = rows.first(inBand);
        patches.push_back({origin + Point{0, inBand}, rows.subspan(inBand)});
    }
    std::ranges::sort(patches, {}, [](const Patch& patch) {
        return std::pair(bandTopOf(patch.origin.y), patch.origin.x);
    });
    for (auto first = patches.begin(); first != patches.end();) {
        const auto end = std::find_if(first, patches.end(), [&](const Patch& patch) {
            return bandTopOf(patch.origin.y) != bandTopOf(first->origin.y);
        });
        visitBand({std::exchange(first, end), end}, visitor);
    }
}

PatchList::PatchList(const CellSource& cells) : census_(cells.census()) {
    cells.visitPatches([this](Point origin, ConstBitRow rows) { store(origin, rows); });
}

void PatchList::add(Point origin, ConstBitRow rows) {
    Census part{0, boxOfPatch(origin, rows)};
    for (const std::uint64_t row : rows) part.population += countBits(row);
    census_.add(part);
    store(origin, rows);
}

void PatchList::store(Point origin, ConstBitRow rows) {
    for (; !rows.empty() && rows.front() == 0; rows = rows.subspan(1)) ++origin.y;
    while (!rows.empty() && rows.back() == 0) rows = rows.first(rows.size() - 1);
    if (rows.empty()) return;
    rows_ += rows.size();
    if (stores_.back().size() + rows.size() > stores_.back().capacity())
        reserveInHugePages(stores_.emplace_back(), rows_);
    std::vector<std::uint64_t>& last = stores_.back();
    patches_.push_back({origin, {last.insert(last.end(), rows.begin(), rows.end()), rows.size()}});
}

double PatchList::bytes() const {
    return static_cast<double>(patches_.size() * sizeof(Patch) + rows_ * sizeof(std::uint64_t));
}

void PatchList::visitPatches(const PatchVisitor& visitor) const {
    for (const auto& [origin, rows] : patches_) visitor(origin, rows);
}

}  // namespace teralife
