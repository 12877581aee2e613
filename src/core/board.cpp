#include "core/board.hpp"

namespace teralife {

Board::Board(Size size)
    : size_(size), stride_(wordsFor(size.width)), words_(stride_ * size.height) {}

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

void blitRow(BitRow target, Coord x, ConstBitRow source, Coord count, Blend blend) {
    const Coord end = std::min<Coord>(wordsFor(x + count), std::ssize(target));
    const std::uint64_t clearsAll = blend == Blend::replace ? allBits : 0;
    const std::uint64_t sets = blend == Blend::erase ? 0 : allBits;
    for (Coord index = std::max<Coord>(x, 0) / wordBits; index < end; ++index) {
        const Coord from = index * wordBits - x;
        const std::uint64_t covered = lowBits(count - from) & ~lowBits(-from);
        const std::uint64_t cells = wordAt(source, from) & covered;
        target[index] = (target[index] & ~(cells | (covered & clearsAll))) | (cells & sets);
    }
}

}  // namespace teralife
