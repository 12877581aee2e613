// shared/circuit.glsl on vectors. Included by kernels.cpp, once a target.

struct Wiring {
    CircuitKind kind;
    /// Zen 5 runs four vector instructions a cycle, but has register ports for only about two with
    /// three inputs. Two parity gates that share two inputs are quicker there as three plain xors.
    bool splitsParity = false;
};

/// One phase of a rule, ready to run.
template <Wiring wiring>
class Circuit {
    static constexpr CircuitKind circuitKind = wiring.kind;
    static constexpr auto conwayCircuit = CircuitKind::conway;
    static constexpr auto totalisticCircuit = CircuitKind::totalistic;
    struct Constants {
        HWY_INLINE explicit Constants(const CompiledRule::Phase& phase) {
            for (int i = 0; circuitKind == totalisticCircuit && i < 20; ++i)
                terms[i] = Word((phase.terms >> i & 1) != 0 ? allBits : 0);
            for (int i = 0; circuitKind == CircuitKind::table && i < 128; ++i)
                leafOffsets[i] = phase.leaves[i] * sizeof(Word);
        }

        std::array<Word, 20> terms;
        std::array<std::size_t, 128> leafOffsets;  ///< In bytes, which saves a shift a leaf.
    };
    using Phase = const Constants&;
    HWY_INLINE static Word term(Phase phase, int i) {
        return Word::loadOnce(reinterpret_cast<const std::uint64_t*>(&phase.terms[i]));
    }

public:
    /// Holds the GLSL's functions, which cannot be declared static or const.
    struct Glsl {
#define PICK_LEAF(words, phase, i) \
    *reinterpret_cast<const Word*>(reinterpret_cast<const char*>(words) + (phase).leafOffsets[i])
#include "shared/circuit.glsl"
    };
    using Line = typename Glsl::Line;
    using Pair = typename Glsl::Pair;

    HWY_INLINE explicit Circuit(const CompiledRule::Phase& phase) : rule_(phase) {}

    HWY_INLINE static Line makeLine(Word before, Word centre, Word after) {
        return Glsl().makeLine(before, centre, after);
    }
    template <class Map>
    HWY_INLINE static Line mapped(const Line& line, const Map& map) {
        return {map(line.before), map(line.centre), map(line.after), map(line.ones),
                map(line.twos)};
    }

    /// The next states of the centres of `a` and of `b`.
    HWY_INLINE Pair next(const Line& before, const Line& a, const Line& b,
                         const Line& after) const {
        if constexpr (usesByteTable) {
            return rule_.template next<Pair>(before, a, b, after);
        } else if constexpr (circuitKind == CircuitKind::table) {
            return {tableCell(before, a, b), tableCell(a, b, after)};
        } else {
            return Glsl().nextPair(rule_, before, a, b, after);
        }
    }

private:
    static constexpr bool usesByteTable = looksUpBytes && circuitKind == CircuitKind::table;

    /// Inlined copies of the decision tree would not fit the instruction cache.
    HWY_NOINLINE HWY_FLATTEN Word tableCell(const Line& a, const Line& b, const Line& c) const {
        return Glsl().tableCell(rule_, a, b, c);
    }

    std::conditional_t<usesByteTable, ByteTable, Constants> rule_;
};

/// Calls `action` with the wiring as a compile-time constant.
template <bool SplitsParity, class Action>
HWY_INLINE auto withWiring(CircuitKind kind, Action action) {
    using enum CircuitKind;
    if (kind == conway) return action.template operator()<Wiring{conway, SplitsParity}>();
    if (kind == totalistic) return action.template operator()<Wiring{totalistic, SplitsParity}>();
    return action.template operator()<Wiring{table}>();
}
