#include "teralife/board.hpp"

#include <array>

#include "core/system.hpp"
#include "core/transpose.hpp"

namespace teralife {
namespace {

Board turnedClockwise(const Board& board) {
    Board result({board.height(), board.width()});
    std::array<std::uint64_t, wordBits> square;
    for (Coord left = 0; left < result.width(); left += wordBits) {
        for (Coord top = 0; top < result.height(); top += wordBits) {
            for (Coord i = 0, y = board.height() - 1 - left; i < wordBits; ++i, --y)
                square[i] = y >= 0 ? board.row(y)[top / wordBits] : 0;
            transpose<wordBits>(square);
            for (Coord i = 0; i < std::min(wordBits, result.height() - top); ++i)
                result.row(top + i)[left / wordBits] = square[i];
        }
    }
    return result;
}

}  // namespace

Board::Board(Size size) : size_(size), stride_(wordsFor(size.width)) {
    reserveInHugePages(words_, stride_ * size.height);
    words_.resize(stride_ * size.height);
}

Board::Board(Size size, std::vector<std::uint64_t> words)
    : size_(size), stride_(wordsFor(size.width)), words_(std::move(words)) {}

void Board::clearPadding() {
    if (width() % wordBits == 0) return;
    for (Coord y = 0; y < height(); ++y) row(y).back() &= lowBits(width() % wordBits);
}

void Board::set(Coord x, Coord y, bool alive) {
    const std::uint64_t bit = std::uint64_t{1} << (x & 63);
    std::uint64_t& word = row(y)[x >> 6];
    word = alive ? word | bit : word & ~bit;
}

void Board::blit(const Board& source, Point at, Blend blend) {
    const Rect overlap = Rect::at(at, source.size()).clipped(Rect::at({}, size_));
    for (Coord y = overlap.y; y < overlap.bottom(); ++y) {
        blitRow(row(y), at.x, source.row(y - at.y), overlap.right() - at.x, blend);
    }
}

Board Board::cropped(const Rect& region) const {
    Board copy(region.size());
    copy.blit(*this, -region.origin());
    return copy;
}

Board Board::turned(Turn turn) const {
    if (turn == Turn::clockwise) return turnedClockwise(*this);
    Board result(size_);
    std::vector<std::uint64_t> mirrored(stride_);
    for (Coord y = 0; y < height(); ++y) {
        if (turn == Turn::flipTopBottom) {
            std::ranges::copy(row(y), result.row(height() - 1 - y).begin());
            continue;
        }
        std::ranges::transform(row(y), mirrored.rbegin(), [](std::uint64_t word) {
            return __builtin_bswap64(mirrorBytes(word));
        });
        const Coord padded = stride_ * wordBits;
        blitRow(result.row(y), width() - padded, mirrored, padded, Blend::replace);
    }
    return result;
}

void blitRow(BitRow target, Coord x, ConstBitRow source, Coord count, Blend blend) {
    const Coord end = std::min<Coord>(wordsFor(x + count), std::ssize(target));
    const std::uint64_t clearsAll = blend == Blend::replace ? allBits : 0;
    const std::uint64_t sets = blend == Blend::erase ? 0 : allBits;
    const auto put = [&](Coord index, std::uint64_t cells, std::uint64_t covered) {
        target[index] = (target[index] & ~(cells | (covered & clearsAll))) | (cells & sets);
    };
    const auto putEnd = [&](Coord index) {
        const Coord from = index * wordBits - x;
        const std::uint64_t covered = lowBits(count - from) & ~lowBits(-from);
        put(index, wordAt(source, from) & covered, covered);
    };
    const Coord first = std::max<Coord>(x, 0) / wordBits;
    if (first < end) putEnd(first);
    // The words between the ends are whole, so this loop has no branch, and vectorises.
    const Coord shift = -x & (wordBits - 1);
    const Coord skipped = -x >> 6;
    for (Coord index = first + 1; index < end - 1; ++index) {
        put(index,
            source[index + skipped] >> shift | source[index + skipped + 1] << 1 << (63 - shift),
            allBits);
    }
    if (first < end - 1) putEnd(end - 1);
}

}  // namespace teralife
