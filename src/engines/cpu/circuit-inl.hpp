// shared/circuit.glsl on vectors. Included by kernels.cpp, once a target.

inline constexpr bool looksUpBytes = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL;

/// One phase of a rule, ready to run.
template <CircuitKind circuitKind>
class Circuit {
    struct Constants {
        std::array<Word, 20> outcomes;
        const std::uint8_t* leaves;
        std::array<std::size_t, 128> leafOffsets;  ///< In bytes, which saves a shift a leaf.
    };
    using Phase = const Constants&;
    static constexpr auto conwayCircuit = CircuitKind::conway;
    static constexpr auto totalisticCircuit = CircuitKind::totalistic;
    HWY_INLINE static Word outcome(Phase phase, int i) { return phase.outcomes[i]; }

public:
    /// Holds the GLSL's functions, which cannot be declared static or const.
    struct Glsl {
#define PICK_LEAF(words, phase, i) \
    *reinterpret_cast<const Word*>(reinterpret_cast<const char*>(words) + (phase).leafOffsets[i])
#include "shared/circuit.glsl"
    };
    using Line = typename Glsl::Line;

    HWY_INLINE explicit Circuit(const CompiledRule::Phase& phase) {
        for (int i = 0; circuitKind == totalisticCircuit && i < 20; ++i) {
            constants_.outcomes[i] = Word((phase.outcomes >> i & 1) != 0 ? allBits : 0);
        }
        constants_.leaves = phase.leaves.data();
        for (int i = 0; circuitKind == CircuitKind::table && !looksUpBytes && i < 128; ++i) {
            constants_.leafOffsets[i] = phase.leaves[i] * sizeof(Word);
        }
    }

    HWY_INLINE static Line makeLine(Word before, Word centre, Word after) {
        return Glsl().makeLine(before, centre, after);
    }
    template <class Map>
    HWY_INLINE static Line mapped(const Line& line, const Map& map) {
        return {map(line.before), map(line.centre), map(line.after), map(line.ones),
                map(line.twos)};
    }

    // The next states of the centres of `a` and of `b`. The compiler merges the two calls' common
    // gates. With a store between them, it reads the rule's constants afresh, where it would
    // otherwise spill them from registers.
    HWY_INLINE Word first(const Line& before, const Line& a, const Line& b,
                          const Line& after) const {
        if constexpr (circuitKind == CircuitKind::table)
            return table(before, a, b);
        else
            return Glsl().nextPair(constants_, before, a, b, after).first;
    }
    HWY_INLINE Word second(const Line& before, const Line& a, const Line& b,
                           const Line& after) const {
        if constexpr (circuitKind == CircuitKind::table)
            return table(a, b, after);
        else
            return Glsl().nextPair(constants_, before, a, b, after).second;
    }

private:
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
    /// tableCell, where one instruction looks up 64 of its leaves: the tree's seven cells are
    /// transposed into bytes, and the leaves' truth tables back into bits.
    HWY_INLINE Word table(const Line& a, const Line& b, const Line& c) const {
        std::array<Word, 8> indices{c.before, b.after,  b.centre, b.before,
                                    a.after,  a.centre, a.before, Word(0)};
        transpose<8>(indices);
        const __m512i low = _mm512_loadu_si512(constants_.leaves);
        const __m512i high = _mm512_loadu_si512(constants_.leaves + 64);
        const auto lookUp = [&](Word bytes) HWY_ATTR {
            bytes.vector.raw = _mm512_permutex2var_epi8(low, bytes.vector.raw, high);
            return bytes;
        };
        std::array<Word, 4> truth;
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) truth[i] = lookUp(indices[i]) | lookUp(indices[i + 4]) << 4;
        transpose<4>(truth);
        return Glsl::ifElse(Glsl::ifElse(truth[3], c.after, truth[2]), c.centre,
                            Glsl::ifElse(truth[1], c.after, truth[0]));
    }
#else
    /// Inlined copies of the decision tree would not fit the instruction cache.
    HWY_NOINLINE HWY_FLATTEN Word table(const Line& a, const Line& b, const Line& c) const {
        return Glsl().tableCell(constants_, a, b, c);
    }
#endif

    Constants constants_;
};

/// Calls `action` with the kind as a compile-time constant.
template <class Action>
HWY_INLINE auto withKind(CircuitKind kind, Action action) {
    using enum CircuitKind;
    if (kind == conway) return action(std::integral_constant<CircuitKind, conway>());
    if (kind == totalistic) return action(std::integral_constant<CircuitKind, totalistic>());
    return action(std::integral_constant<CircuitKind, table>());
}
