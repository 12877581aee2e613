#include "core/sparse_cells.hpp"

#include <tuple>

#include "core/error.hpp"

namespace teralife {
namespace {

/// A shorter gap costs less as dead words than as a new span.
constexpr Coord longestBridgedGap = 3 * wordBits;

/// Storage may pass what the runs themselves explain by this much: a full 65536 x 65536 board.
constexpr Coord spareWords = Coord{1} << 26;
constexpr Coord wordsPerRun = 8;

}  // namespace

void SparseCells::visit(const SpanVisitor& visitor) const {
    for (std::size_t i = 0; i < spans_.size(); ++i) {
        const std::size_t first = spans_[i].firstWord;
        const std::size_t end = i + 1 < spans_.size() ? spans_[i + 1].firstWord : words_.size();
        visitor(spans_[i].start, ConstBitRow(words_).subspan(first, end - first));
    }
}

void SparseCells::Builder::makeRoom(Point start, Coord length) {
    if (!Rect{}.grown(maxCoord).contains(Rect::at(start, {length, 1}))) {
        throw Error("a cell lies more than 2^61 cells from the origin");
    }
    const bool first = cells_.spans_.empty();
    if (first || start.y != row_ || start.x < left_ || start.x > right_ + longestBridgedGap) {
        if (!first && std::tie(start.y, start.x) < std::tie(row_, left_)) inReadingOrder_ = false;
        row_ = start.y;
        left_ = right_ = floorDiv(start.x, wordBits) * wordBits;
        cells_.spans_.push_back({{left_, row_}, cells_.words_.size()});
    }
    const Coord added = wordsFor(start.x + length - right_);
    if (std::ssize(cells_.words_) + added > spareWords + runs_ * wordsPerRun) {
        throw Error("the runs expand to more than 2^32 cells");
    }
    cells_.words_.resize(cells_.words_.size() + added);
    right_ += added * wordBits;
}

SharedCells SparseCells::Builder::build() && {
    if (inReadingOrder_) return std::make_shared<SparseCells>(std::move(cells_));

    std::vector<std::tuple<Coord, Coord, std::uint64_t>> words;
    cells_.visit([&](Point start, ConstBitRow span) {
        for (const std::uint64_t word : span) {
            if (word != 0) words.emplace_back(start.y, start.x, word);
            start.x += wordBits;
        }
    });
    std::ranges::sort(words);
    Builder sorted;
    for (const auto& [y, x, word] : words) {
        sorted.addRun({x + std::countr_zero(word), y}, 1);
        sorted.cells_.words_.back() |= word;
    }
    return std::make_shared<SparseCells>(std::move(sorted.cells_));
}

}  // namespace teralife
