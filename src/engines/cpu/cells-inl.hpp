// Making, counting and converting cells. Included by kernels.cpp, once a target.

/// In each lane, a square of 64 by 64 bits.
using BitSquare = std::array<Word, wordBits>;

// Transposing a row's K vectors gives 64 groups of K consecutive cells. A plain row is those
// groups end to end, less the margin.

inline HWY_FLATTEN void unpack(const Layout& layout, Coord strip, const std::uint64_t* row,
                               const PlainRows& plain) {
    const Coord group = layout.rowVectors;
    BitSquare square;
    for (Coord i = 0; i < wordBits; ++i) {
        square[i] = i < group ? Word::load(row + i * Word::lanes) : Word(0);
    }
    transpose<wordBits>(square);
    Coord next = layout.margin / group;
    Coord at = -(layout.margin % group);  // Where group `next` starts, from the current word.
    for (Coord word = 0; word < wordsFor(layout.widthOf(strip)); ++word, at -= wordBits) {
        Word cells(0);
        for (; next < wordBits && at < wordBits; ++next, at += group) {
            cells = cells | (at < 0 ? square[next] >> -at : square[next] << at);
            if (at + group > wordBits) break;
        }
        std::array<std::uint64_t, Word::lanes> byLane;
        cells.store(byLane.data());
        for (Coord lane = 0; lane < Word::lanes; ++lane) plain[lane][word] = byLane[lane];
    }
}

inline HWY_FLATTEN void pack(const Layout& layout, Coord strip, const PlainRows& plain,
                             std::uint64_t* row) {
    const Coord group = layout.rowVectors;
    const Coord words = wordsFor(layout.widthOf(strip));
    // Word i is at i + 1, between dead words.
    std::array<std::array<std::uint64_t, Word::lanes>, maxRowVectors + 2> byLane;
    byLane[0] = {};
    for (Coord word = 0; word <= group; ++word) {
        for (Coord lane = 0; lane < Word::lanes; ++lane) {
            byLane[word + 1][lane] = word < words ? plain[lane][word] : 0;
        }
    }
    BitSquare square;
    for (Coord i = 0, at = wordBits - layout.margin; i < wordBits; ++i, at += group) {
        const Coord shift = at & (wordBits - 1);
        // Bits past the group's end land in vectors past the row's end, which are dropped.
        square[i] = Word::load(byLane[at >> 6].data()) >> shift;
        if (shift + group > wordBits) {
            square[i] = square[i] | Word::load(byLane[(at >> 6) + 1].data()) << (wordBits - shift);
        }
    }
    transpose<wordBits>(square);
    for (Coord i = 0; i < group; ++i) square[i].store(row + i * Word::lanes);
}

inline std::uint64_t count(ConstBitRow words) {
    Word total(0);
    for (std::size_t i = 0; i < words.size(); i += Word::lanes) {
        total = total + Word(hn::PopulationCount(Word::load(&words[i]).vector));
    }
    return hn::GetLane(hn::SumOfLanes(Word::Tag(), total.vector));
}

inline Rect extent(const Layout& layout, const std::uint64_t* buffer, const Run& run) {
    std::array<Word, maxRowVectors> columns;
    columns.fill(Word(0));
    std::array<std::uint64_t, Word::lanes> byLane;
    Coord top = layout.size.height;
    Coord bottom = 0;
    for (Coord row = run.firstRow; row < run.endRow; ++row) {
        const std::uint64_t* words = buffer + layout.offsetOf(run.strip, row);
        Word occupied(0);
        for (Coord i = 0; i < layout.rowVectors; ++i) {
            Word cells = Word::load(words + i * Word::lanes);
            occupied = occupied | cells;
            columns[i] = columns[i] | cells;
        }
        occupied.store(byLane.data());
        for (Coord lane = 0; lane < Word::lanes; ++lane) {
            if (byLane[lane] == 0) continue;
            top = std::min(top, lane * layout.bandRows + row);
            bottom = std::max(bottom, lane * layout.bandRows + row + 1);
        }
    }
    Rect box;
    for (Coord i = 0; i < layout.rowVectors; ++i) {
        const std::uint64_t bits = columns[i].unionOfLanes();
        if (bits == 0) continue;
        for (const int bit : {std::countr_zero(bits), 63 - std::countl_zero(bits)}) {
            box = box.united({bit * layout.rowVectors + i, top, 1, bottom - top});
        }
    }
    return box.moved({run.strip * layout.stripWidth - layout.margin, 0});
}

struct VectorSoup {
    using uint = std::uint32_t;
    using SoupWord = Lanes<uint>;
    HWY_INLINE static bool anySet(SoupWord word) { return word.any(); }
#include "shared/soup.glsl"
};

inline HWY_FLATTEN void soup(const Soup& soup, Point start, BitRow row) {
    using Halves = VectorSoup::SoupWord;
    const std::uint32_t threshold = soup.threshold();
    const auto bytes = std::as_writable_bytes(row);
    std::array<std::uint32_t, Halves::lanes> made;
    Halves column(hn::Iota(Halves::Tag(), static_cast<std::uint32_t>(start.x / 32)));
    for (std::size_t at = 0; at < bytes.size(); at += sizeof made) {
        VectorSoup()
            .soupWord(soup.seedLow(), soup.seedHigh(), threshold, column,
                      static_cast<std::uint32_t>(soup.firstRow + start.y))
            .store(made.data());
        if (bytes.size() - at >= sizeof made) {
            std::memcpy(&bytes[at], made.data(), sizeof made);
        } else {
            std::memcpy(&bytes[at], made.data(), bytes.size() - at);
        }
        column = column + Halves(Halves::lanes);
    }
}
