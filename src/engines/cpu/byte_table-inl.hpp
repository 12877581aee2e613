// Any rule at all, by x86's byte look-ups: several times quicker than circuit.glsl's decision tree.
// Included by kernels.cpp, once a target.
//
// Words are transposed so that each cell has a byte. A pair's two shared lines then pick an entry
// of CompiledRule::Phase::bySideLine, and each cell's third line picks a bit of that.

inline constexpr bool looksUpBytes = HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4;

class ByteTable;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
class ByteTable {
public:
    HWY_INLINE explicit ByteTable(const CompiledRule::Phase& phase)
        : tables_{tableOf(phase.bySideLine[0].data()), tableOf(phase.bySideLine[1].data())} {}

    template <class Pair, class Line>
    HWY_INLINE HWY_FLATTEN Pair next(const Line& before, const Line& a, const Line& b,
                                     const Line& after) const {
        std::array<Word, 8> shared{b.after,  b.centre, b.before, a.after,
                                   a.centre, a.before, Word(0),  Word(0)};
        std::array<Word, 4> first{before.after, before.centre, before.before, Word(0)};
        std::array<Word, 4> second{after.after, after.centre, after.before, Word(0)};
        transpose<8>(shared);
        transpose<4>(first);
        transpose<4>(second);
        Bytes firstCells = hn::Zero(ByteTag());
        Bytes secondCells = firstCells;
#pragma GCC unroll 8
        for (int i = 7; i >= 0; --i) {
            const auto sideOf = [i](Word nibbles)
                                    HWY_ATTR { return i < 4 ? nibbles : nibbles >> 4; };
            firstCells =
                shiftIn(firstCells, lookUp(tables_[0], bytesOf(shared[i])), sideOf(first[i % 4]));
            secondCells =
                shiftIn(secondCells, lookUp(tables_[1], bytesOf(shared[i])), sideOf(second[i % 4]));
        }
        return {Word(hn::BitCast(Word::Tag(), firstCells)),
                Word(hn::BitCast(Word::Tag(), secondCells))};
    }

private:
    using ByteTag = hn::Repartition<std::uint8_t, Word::Tag>;
    using Bytes = hn::Vec<ByteTag>;

    HWY_INLINE static Bytes bytesOf(Word word) {
        return hn::BitCast(ByteTag(), word.vector);
    }

    /// Appends to `cells` the bit of `entries` that the low three bits of `side` name.
    HWY_INLINE static Bytes shiftIn(Bytes cells, Bytes entries, Word side) {
        Bytes bit = hn::TableLookupBytes(bytesOf(Word(0x8040201008040201)), bytesOf(side));
        return hn::Sub(hn::Add(cells, cells),
                       hn::VecFromMask(ByteTag(), hn::TestBit(entries, bit)));
    }

#if HWY_TARGET <= HWY_AVX3_DL
    using Table = Bytes;

    HWY_INLINE static Table tableOf(const std::uint8_t* entries) {
        return hn::LoadU(ByteTag(), entries);
    }
    HWY_INLINE static Bytes lookUp(Table table, Bytes index) {
        return {_mm512_permutexvar_epi8(index.raw, table.raw)};
    }
#else
    /// pshufb has 16 entries. It takes an index modulo 16, and gives zero for a negative one, so
    /// each quarter holds its difference from the one before.
    using Table = std::array<Bytes, 4>;

    HWY_INLINE static Table tableOf(const std::uint8_t* entries) {
        Table table;
        for (Coord i = 0; i < 4; ++i) table[i] = hn::LoadDup128(ByteTag(), entries + 16 * i);
        for (Coord i = 3; i > 0; --i) table[i] = hn::Xor(table[i], table[i - 1]);
        return table;
    }
    HWY_INLINE static Bytes lookUp(const Table& table, Bytes index) {
        Bytes entries = hn::TableLookupBytes(table[0], index);
#pragma GCC unroll 3
        for (int i = 1; i < 4; ++i) {
            index = hn::Sub(index, hn::Set(ByteTag(), 16));
            entries = hn::Xor(entries, hn::TableLookupBytesOr0(table[i], index));
        }
        return entries;
    }
#endif

    std::array<Table, 2> tables_;
};
#endif
