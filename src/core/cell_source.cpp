#include "core/cell_source.hpp"

#include <array>
#include <cstring>
#include <limits>

#include "core/error.hpp"
#include "core/patches.hpp"
#include "core/quad_tree.hpp"

namespace teralife {
namespace {

class BoardCells final : public CellSource {
public:
    BoardCells(Board board, Point origin) : board_(std::move(board)), origin_(origin) {}

    void visit(const SpanVisitor& visitor) const override {
        for (Coord y = 0; y < board_.height(); ++y) visitor(origin_ + Point{0, y}, board_.row(y));
    }
    void visitPatches(const PatchVisitor& visitor) const override {
        visitPatchesOf(board_, origin_, visitor);
    }

private:
    Board board_;
    Point origin_;
};

class MovedCells final : public CellSource {
public:
    MovedCells(SharedCells cells, Point offset) : cells_(std::move(cells)), offset_(offset) {}

    void visit(const SpanVisitor& visitor) const override {
        cells_->visit([&](Point start, ConstBitRow words) { visitor(start + offset_, words); });
    }
    Census census() const override { return withOffset(cells_->census()); }
    CellHash hash() const override { return withOffset(cells_->hash()); }

private:
    template <class Summary>
    Summary withOffset(const Summary& summary) const {
        Summary result;
        result.add(summary, offset_);
        return result;
    }

    SharedCells cells_;
    Point offset_;
};

class WatchedCells final : public CellSource {
public:
    WatchedCells(SharedCells cells, Progress progress)
        : cells_(std::move(cells)), progress_(std::move(progress)) {}

    void visit(const SpanVisitor& visitor) const override {
        const Rect box = census().box;
        cells_->visit([&](Point start, ConstBitRow words) {
            const Coord done = std::clamp<Coord>(start.y - box.y, 0, box.height);
            progress_(static_cast<double>(done) / static_cast<double>(box.height + 1));
            visitor(start, words);
        });
    }
    Census census() const override { return cells_->census(); }
    std::shared_ptr<const QuadTree> asTree() const override { return cells_->asTree(); }
    std::optional<std::vector<QuadNode>> ownNodes() const override { return cells_->ownNodes(); }

private:
    SharedCells cells_;
    Progress progress_;
};

/// For each byte of cells, its eight pixels.
constexpr auto pixelsOfByte = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::size_t bit = 0; bit < 8; ++bit) table[byte][bit] = byte >> bit & 1;
    }
    return table;
}();

}  // namespace

void Census::add(const Census& part, Point offset) {
    if (part.population == 0) return;
    if (part.population > std::numeric_limits<std::uint64_t>::max() - population) {
        throw Error("the population does not fit in 64 bits");
    }
    population += part.population;
    box = box.united(part.box.moved(offset));
}

void Census::add(Point start, ConstBitRow words) {
    Coord first = 0;
    Coord last = std::ssize(words) - 1;
    while (first <= last && words[first] == 0) ++first;
    if (first > last) return;
    while (words[last] == 0) --last;
    const Coord left = first * wordBits + std::countr_zero(words[first]);
    const Coord right = (last + 1) * wordBits - std::countl_zero(words[last]);
    Census row{0, {left, 0, right - left, 1}};
    for (const std::uint64_t word : words) row.population += countBits(word);
    add(row, start);
}

Rect boxOfPatch(Point origin, ConstBitRow rows) {
    std::uint64_t columns = 0;
    std::uint64_t occupiedRows = 0;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        columns |= rows[y];
        occupiedRows |= std::uint64_t{rows[y] != 0} << y;
    }
    if (columns == 0) return {};
    return Rect::spanning({std::countr_zero(columns), std::countr_zero(occupiedRows)},
                          {63 - std::countl_zero(columns), 63 - std::countl_zero(occupiedRows)})
        .moved(origin);
}

void CellSource::visitPatches(const PatchVisitor& visitor) const {
    visit([&](Point start, ConstBitRow words) {
        for (const std::uint64_t& word : words) {
            if (word != 0) visitor(start, {&word, 1});
            start.x += wordBits;
        }
    });
}

std::optional<std::vector<QuadNode>> CellSource::ownNodes() const {
    return std::nullopt;
}

Census CellSource::census() const {
    Census census;
    visit([&](Point start, ConstBitRow words) { census.add(start, words); });
    return census;
}

CellHash CellSource::hash() const {
    CellHash hash;
    visit([&](Point start, ConstBitRow words) { hash.add(start, words); });
    return hash;
}

SharedCells cellsOf(Board board, Point origin) {
    return std::make_shared<BoardCells>(std::move(board), origin);
}

SharedCells moved(SharedCells cells, Point offset) {
    if (offset == Point{}) return cells;
    return std::make_shared<MovedCells>(std::move(cells), offset);
}

SharedCells watched(SharedCells cells, Progress progress) {
    if (!progress) return cells;
    return std::make_shared<WatchedCells>(std::move(cells), std::move(progress));
}

void forEachRow(const CellSource& cells, const Rect& frame,
                const std::function<void(ConstBitRow)>& visitor) {
    std::vector<std::uint64_t> row(wordsFor(frame.width));
    Coord y = frame.y;
    const auto emitRowsAbove = [&](Coord end) {
        for (; y < end; ++y) {
            visitor(row);
            std::ranges::fill(row, 0);
        }
    };
    cells.visit([&](Point start, ConstBitRow words) {
        if (start.y < frame.y || start.y >= frame.bottom()) return;
        emitRowsAbove(start.y);
        const Coord count = std::min(std::ssize(words) * wordBits, frame.right() - start.x);
        if (count > 0) blitRow(row, start.x - frame.x, words, count, Blend::paint);
    });
    emitRowsAbove(frame.bottom());
}

void forEachBitmapRow(const CellSource& cells, const Rect& frame,
                      const std::function<void(std::span<const std::byte>)>& visitor) {
    std::vector<std::uint64_t> mirrored(wordsFor(frame.width));
    forEachRow(cells, frame, [&](ConstBitRow row) {
        std::ranges::transform(row, mirrored.begin(), [](auto word) { return mirrorBytes(word); });
        visitor(std::as_bytes(std::span(mirrored)).first(ceilDiv(frame.width, 8)));
    });
}

void fromBitmapRow(const void* bytes, Coord width, BitRow row) {
    std::memcpy(row.data(), bytes, ceilDiv(width, 8));
    for (std::uint64_t& word : row) word = mirrorBytes(word);
    row.back() &= lowBits((width - 1) % wordBits + 1);
}

void cellsToBytes(ConstBitRow cells, std::span<std::uint8_t> bytes) {
    const auto* packed = reinterpret_cast<const std::uint8_t*>(cells.data());
    const std::size_t whole = bytes.size() / 8;
    for (std::size_t i = 0; i < whole; ++i) std::memcpy(&bytes[i * 8], &pixelsOfByte[packed[i]], 8);
    for (std::size_t x = whole * 8; x < bytes.size(); ++x)
        bytes[x] = pixelsOfByte[packed[whole]][x % 8];
}

Board toBoard(const CellSource& cells, const Rect& frame) {
    Board board(frame.size());
    Coord y = 0;
    forEachRow(cells, frame,
               [&](ConstBitRow row) { std::ranges::copy(row, board.row(y++).begin()); });
    return board;
}

}  // namespace teralife
