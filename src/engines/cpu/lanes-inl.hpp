// A vector with the operators that the shared GLSL uses. Included by kernels.cpp, once a target.
//
// Local Words, and structs of them, are never const: GCC 12 would keep them in memory.

inline constexpr bool hasThreeInputLogic = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

template <class Vector>
HWY_INLINE void keepInRegister([[maybe_unused]] Vector& vector) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    asm("" : "+v"(vector.raw));
#endif
}

template <class T>
struct Lanes {
    using Tag = hn::CappedTag<T, maxLanes * sizeof(std::uint64_t) / sizeof(T)>;
    static constexpr Coord lanes = hn::MaxLanes(Tag());

    hn::Vec<Tag> vector;

    Lanes() = default;
    HWY_INLINE explicit Lanes(T each) : vector(hn::Set(Tag(), each)) {}
    HWY_INLINE explicit Lanes(hn::Vec<Tag> all) : vector(all) {}

    HWY_INLINE static Lanes load(const T* from) { return Lanes(hn::LoadU(Tag(), from)); }
    /// Where there are registers to spare, stops GCC from loading the value again at each use.
    HWY_INLINE static Lanes loadOnce(const T* from) {
        Lanes loaded = load(from);
        keepInRegister(loaded.vector);
        return loaded;
    }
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

#include "core/transpose-inl.hpp"

// Highway has no general three-input operation. Evaluating an expression on these three constants
// gives the truth table that vpternlog takes.
#undef GATE
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
#define GATE(name, expression)                                                                     \
    HWY_INLINE static Word name(Word x, Word y, Word z) {                                          \
        constexpr int table = [](int a, int b, int c) { return expression; }(0xF0, 0xCC, 0xAA) &   \
                              0xFF;                                                                \
        if constexpr (wiring.splitsParity && table == 0x96)                                        \
            return [](Word a, Word b, Word c) HWY_ATTR { return expression; }(x, y, z);            \
        x.vector.raw = _mm512_ternarylogic_epi64(x.vector.raw, y.vector.raw, z.vector.raw, table); \
        return x;                                                                                  \
    }
#else
#define GATE(name, expression)                            \
    HWY_INLINE static Word name(Word a, Word b, Word c) { \
        return expression;                                \
    }
#endif

/// Independent chains keep every vector port of a current core busy, in a loop so long that its
/// branch costs nothing.
inline HWY_FLATTEN std::uint64_t spin(std::uint64_t rounds) {
    constexpr int chains = hasThreeInputLogic ? 23 : 12;  // As many as fit in registers.
    volatile std::uint64_t opaque = rounds;
    std::array<Word, chains> words;
#pragma GCC unroll 23
    for (int i = 0; i < chains; ++i) words[i] = Word(opaque);
    Word increment(opaque);
    Word changing = increment;
    // With a changing operand, no two instructions cancel or merge.
#pragma GCC unroll 1
    for (std::uint64_t round = 0; round < rounds; ++round) {
        changing = changing + increment;
#pragma GCC unroll 23
        for (int i = 0; i < chains; ++i) {
            words[i] = words[i] ^ changing;
            if (!hasThreeInputLogic) words[i] = words[i] | increment;
        }
    }
#pragma GCC unroll 23
    for (int i = 0; i < chains; ++i) opaque = hn::GetLane(words[i].vector);
    return rounds * (chains * (hasThreeInputLogic ? 1 : 2) + 1);
}
