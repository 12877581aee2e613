// Steps the tiles and leaves of square.hpp. Included by kernels.cpp, once a target.

/// 64 rows of 64 cells, in order.
using Square = std::array<Word, wordBits / Word::lanes>;
inline constexpr int squareVectors = std::tuple_size_v<Square>;

/// Moves the even rows to the first half and the odd ones to the second, `Times` times.
template <int Times>
HWY_INLINE void unshuffle([[maybe_unused]] Square& square) {
#if HWY_TARGET != HWY_SCALAR
    Square result;
#pragma GCC unroll 32
    for (int i = 0; i < squareVectors / 2; ++i) {
        auto low = square[2 * i].vector;
        auto high = square[2 * i + 1].vector;
        result[i] = Word(hn::ConcatEven(Word::Tag(), high, low));
        result[i + squareVectors / 2] = Word(hn::ConcatOdd(Word::Tag(), high, low));
    }
#pragma GCC unroll 64
    for (int i = 0; i < squareVectors; ++i) square[i] = result[i];
    if constexpr (Times > 1) unshuffle<Times - 1>(square);
#endif
}

/// Gives each lane the line of the lane `step` further on, round the ends.
HWY_INLINE auto laneRotation(Coord step) {
    using Indices = hn::RebindToSigned<Word::Tag>;
    const auto from = hn::IndicesFromVec(
        Word::Tag(), hn::And(hn::Iota(Indices(), step), hn::Set(Indices(), Word::lanes - 1)));
    return [from](Word word) HWY_ATTR { return Word(hn::TableLookupLanes(word.vector, from)); };
}

/// While it steps, each lane holds a band of consecutive rows, so that a row's neighbours are in
/// the adjacent vectors and only the bands' ends cross lanes. Six unshuffles make a full circle.
template <Wiring wiring>
HWY_INLINE void stepSquare(Square& square, const Generations& generations) {
    using Gates = Circuit<wiring>;
    using Line = typename Gates::Line;
    constexpr int toBands = std::countr_zero(unsigned{squareVectors});
    const std::array<Gates, 2> phases{Gates(generations.rule.phases[0]),
                                      Gates(generations.rule.phases[1])};
    const auto lineOf = [](Word row) HWY_ATTR { return Gates::makeLine(row << 1, row, row >> 1); };
    const auto fromBandAbove = laneRotation(Word::lanes - 1);
    const auto fromBandBelow = laneRotation(1);

    unshuffle<toBands>(square);
    for (Coord taken = 0; taken < generations.count; ++taken) {
        const Gates& gates = phases[(generations.first + taken) % 2];
        Line a = lineOf(square.front());
        Line last = lineOf(square.back());
        Line before = Gates::mapped(last, fromBandAbove);
        Line pastEnd = Gates::mapped(a, fromBandBelow);
#pragma GCC unroll 8
        for (int i = 0; i < squareVectors; i += 2) {
            const bool isEnd = i + 2 == squareVectors;
            Line b = isEnd ? last : lineOf(square[i + 1]);
            Line after = isEnd ? pastEnd : lineOf(square[(i + 2) % squareVectors]);
            auto [first, second] = gates.next(before, a, b, after);
            square[i] = first;
            square[i + 1] = second;
            before = b;
            a = after;
        }
    }
    unshuffle<6 - toBands>(square);
}

template <Wiring wiring>
HWY_FLATTEN TileColumns stepTileBy(const Generations& generations, const TilesAround& around,
                                   Tile& next) {
    Square square;
#pragma GCC unroll 64
    for (int i = 0; i < squareVectors; ++i) {
        const Coord y = i * Word::lanes + Tile::side - Tile::depth;
        const auto rowsOf = [&](Coord column) HWY_ATTR {
            return Word::load(&around[y / Tile::side * 3 + column]->rows[y % Tile::side]);
        };
        square[i] = rowsOf(0) >> (Tile::side - Tile::depth) | rowsOf(1) << Tile::depth |
                    rowsOf(2) << (Tile::side + Tile::depth);
    }
    stepSquare<wiring>(square, generations);

    std::array<Word, 3> changes{Word(0), Word(0), Word(0)};
#pragma GCC unroll 48
    for (Coord y = 0; y < Tile::side; y += Word::lanes) {
        Word rows =
            (square[(y + Tile::depth) / Word::lanes] >> Tile::depth) & Word(lowBits(Tile::side));
        rows.store(&next.rows[y]);
        Word changed = rows ^ Word::load(&around[4]->rows[y]);
        if (y < Tile::depth) changes[0] = changes[0] | changed;
        changes[1] = changes[1] | changed;
        if (y >= Tile::side - Tile::depth) changes[2] = changes[2] | changed;
    }
    return {changes[0].unionOfLanes(), changes[1].unionOfLanes(), changes[2].unionOfLanes()};
}

template <Wiring wiring>
HWY_FLATTEN bool stepLeavesBy(const Generations& generations, const FourLeaves& leaves,
                              Leaf& middle) {
    constexpr int quarter = squareVectors / 4;
    Word low(Leaf::lowHalf);
    Square square;
#pragma GCC unroll 32
    for (int i = 0; i < 2 * quarter; ++i) {
        const int half = i / quarter;
        Word west = Word::load(&leaves[2 * half]->words[i % quarter * Word::lanes]);
        Word east = Word::load(&leaves[2 * half + 1]->words[i % quarter * Word::lanes]);
        square[i + half * quarter] = (west & low) | east << Leaf::side;
        square[i + (half + 1) * quarter] = west >> Leaf::side | (east & ~low);
    }
    if (generations.count > 0) stepSquare<wiring>(square, generations);

    Word occupied(0);
#pragma GCC unroll 16
    for (int i = 0; i < quarter; ++i) {
        Word rows = ((square[quarter + i] >> Leaf::depth) & low) |
                    ((square[2 * quarter + i] << Leaf::depth) & ~low);
        rows.store(&middle.words[i * Word::lanes]);
        occupied = occupied | rows;
    }
    return occupied.any();
}

template <bool SplitsParity>
TileColumns stepTile(const Generations& generations, const TilesAround& around, Tile& next) {
    return withWiring<SplitsParity>(generations.rule.kind, [&]<Wiring wiring>() {
        return stepTileBy<wiring>(generations, around, next);
    });
}

template <bool SplitsParity>
bool stepLeaves(const Generations& generations, const FourLeaves& leaves, Leaf& middle) {
    return withWiring<SplitsParity>(generations.rule.kind, [&]<Wiring wiring>() {
        return stepLeavesBy<wiring>(generations, leaves, middle);
    });
}
