// A vector with the operators that the shared GLSL uses. Included by kernels.cpp, once a target.
//
// Local Words, and structs of them, are never const: GCC 12 would keep them in memory.

template <class T>
struct Lanes {
    using Tag = hn::CappedTag<T, maxLanes * sizeof(std::uint64_t) / sizeof(T)>;
    static constexpr Coord lanes = hn::MaxLanes(Tag());

    hn::Vec<Tag> vector;

    Lanes() = default;
    HWY_INLINE explicit Lanes(T each) : vector(hn::Set(Tag(), each)) {}
    HWY_INLINE explicit Lanes(hn::Vec<Tag> all) : vector(all) {}

    HWY_INLINE static Lanes load(const T* from) { return Lanes(hn::LoadU(Tag(), from)); }
    HWY_INLINE void store(T* to) const { hn::StoreU(vector, Tag(), to); }
    HWY_INLINE bool any() const { return !hn::AllTrue(Tag(), hn::Eq(vector, hn::Zero(Tag()))); }

    HWY_INLINE T unionOfLanes() const {
        std::array<T, lanes> each;
        store(each.data());
        T all = 0;
        for (const T lane : each) all |= lane;
        return all;
    }

    HWY_INLINE Lanes operator~() const { return Lanes(hn::Not(vector)); }
    HWY_INLINE Lanes operator&(Lanes other) const { return Lanes(hn::And(vector, other.vector)); }
    HWY_INLINE Lanes operator|(Lanes other) const { return Lanes(hn::Or(vector, other.vector)); }
    HWY_INLINE Lanes operator^(Lanes other) const { return Lanes(hn::Xor(vector, other.vector)); }
    HWY_INLINE Lanes operator+(Lanes other) const { return Lanes(hn::Add(vector, other.vector)); }
    HWY_INLINE Lanes operator*(Lanes other) const { return Lanes(hn::Mul(vector, other.vector)); }
    HWY_INLINE Lanes operator<<(Coord bits) const {
        return Lanes(hn::ShiftLeftSame(vector, static_cast<int>(bits)));
    }
    HWY_INLINE Lanes operator>>(Coord bits) const {
        return Lanes(hn::ShiftRightSame(vector, static_cast<int>(bits)));
    }
};

using Word = Lanes<std::uint64_t>;

/// Transposes each square of `Side` words by `Side` bits: swaps its two off-diagonal blocks, and
/// then theirs.
template <int Side, std::size_t Count>
HWY_INLINE void transpose(std::array<Word, Count>& words) {
    constexpr int half = Side / 2;
    Word lowHalves(allBits / ((std::uint64_t{1} << half) + 1));
#pragma GCC unroll 32
    for (std::size_t pair = 0; pair < Count / 2; ++pair) {
        const std::size_t i = pair / half * Side + pair % half;
        Word differing = ((words[i] >> half) ^ words[i + half]) & lowHalves;
        words[i] = words[i] ^ (differing << half);
        words[i + half] = words[i + half] ^ differing;
    }
    if constexpr (half > 1) transpose<half>(words);
}

// Highway has no general three-input operation. Evaluating an expression on these three constants
// gives the truth table that vpternlog takes.
#undef GATE
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
inline constexpr bool hasThreeInputLogic = true;
#define GATE(name, expression)                                                                     \
    HWY_INLINE static Word name(Word x, Word y, Word z) {                                          \
        constexpr int a = 0xF0, b = 0xCC, c = 0xAA, table = 0xFF & (expression);                   \
        x.vector.raw = _mm512_ternarylogic_epi64(x.vector.raw, y.vector.raw, z.vector.raw, table); \
        return x;                                                                                  \
    }
#else
inline constexpr bool hasThreeInputLogic = false;
#define GATE(name, expression)                            \
    HWY_INLINE static Word name(Word a, Word b, Word c) { \
        return expression;                                \
    }
#endif

/// Twelve independent chains keep every vector port of a current core busy.
inline HWY_FLATTEN std::uint64_t spin(std::uint64_t rounds) {
    constexpr int chains = 12;
    volatile std::uint64_t opaque = rounds;
    std::array<Word, chains> words;
#pragma GCC unroll 12
    for (int i = 0; i < chains; ++i) words[i] = Word(opaque);
    Word increment(opaque);
    Word changing = increment;
    // With one round an iteration and a changing operand, no two instructions cancel or merge.
#pragma GCC unroll 1
    for (std::uint64_t round = 0; round < rounds; ++round) {
        changing = changing + increment;
#pragma GCC unroll 12
        for (int i = 0; i < chains; ++i) words[i] = words[i] ^ changing;
    }
#pragma GCC unroll 12
    for (int i = 0; i < chains; ++i) opaque = hn::GetLane(words[i].vector);
    return rounds * (chains + 1);
}
