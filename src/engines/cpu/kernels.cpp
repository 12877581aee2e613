// Compiles the kernels once for each instruction set. Highway includes this file again for every
// target, and each *-inl.hpp with it.

#include "engines/cpu/kernels.hpp"

#include <cstring>

#include "core/stopwatch.hpp"
#include "core/system.hpp"

#define HWY_WANT_AVX3_DL
// Words are kept in structs, which scalable vectors do not allow; those processors have NEON.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#include <hwy/base.h>
// Inlined and instrumented, the kernels would take a quarter of an hour to compile.
#if HWY_IS_ASAN || HWY_IS_TSAN
#undef HWY_INLINE
#undef HWY_FLATTEN
#define HWY_INLINE inline
#define HWY_FLATTEN
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace teralife::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "engines/cpu/lanes-inl.hpp"

#include "engines/cpu/byte_table-inl.hpp"
#include "engines/cpu/circuit-inl.hpp"

#include "engines/cpu/cells-inl.hpp"
#include "engines/cpu/square-inl.hpp"
#include "engines/cpu/step-inl.hpp"

template <bool SplitsParity>
Kernels wiredKernels() {
    return {.lanes = Word::lanes,
            .operationsPerWord = hasThreeInputLogic ? 7.5 : 19.5,
            .step = step<SplitsParity>,
            .stepTile = stepTile<SplitsParity>,
            .stepLeaves = stepLeaves<SplitsParity>,
            .unpack = unpack,
            .pack = pack,
            .count = count,
            .extent = extent,
            .soup = soup,
            .spin = spin};
}

Kernels kernels() {
    return wiredKernels<false>();
}

#if HWY_TARGET == HWY_AVX3_DL
Kernels kernelsForZen5() {
    return wiredKernels<true>();
}
#endif

}  // namespace teralife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace teralife::cpu {

const std::vector<Kernels>& availableKernels() {
    static const std::vector<Kernels> available = [] {
        std::vector<Kernels> found;
        const auto add = [&](const char* name, bool runsHere, Kernels (*make)()) {
            if (make != nullptr && runsHere) found.emplace_back(make()).name = name;
        };
        // The compiler's own test, because loading Highway 1.0's library for its test spends over
        // half of a short run calibrating a timer.
#if HWY_ARCH_X86
        const bool hasAvx512 = __builtin_cpu_supports("avx512vl") &&
                               __builtin_cpu_supports("avx512dq") &&
                               __builtin_cpu_supports("avx512bw");
        const bool hasPopcnt = hasAvx512 && __builtin_cpu_supports("avx512vpopcntdq") &&
                               __builtin_cpu_supports("avx512vbmi2") &&
                               __builtin_cpu_supports("gfni");
        add("avx512-zen5",
            hasPopcnt && __builtin_cpu_is("amd") && __builtin_cpu_supports("avx512vp2intersect"),
            HWY_CHOOSE_AVX3_DL(kernelsForZen5));
        add("avx512-popcnt", hasPopcnt, HWY_CHOOSE_AVX3_DL(kernels));
        add("avx512", hasAvx512, HWY_CHOOSE_AVX3(kernels));
        add("avx2",
            __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                __builtin_cpu_supports("fma"),
            HWY_CHOOSE_AVX2(kernels));
        add("sse4", __builtin_cpu_supports("sse4.2"), HWY_CHOOSE_SSE4(kernels));
#endif
        add("neon", HWY_ARCH_ARM_A64 != 0, HWY_CHOOSE_NEON(kernels));
        add("scalar", true, HWY_CHOOSE_FALLBACK(kernels));
        return found;
    }();
    return available;
}

double ceilingOf(const Kernels& kernels, double secondsToMeasure) {
    constexpr std::uint64_t rounds = 50'000;
    const Stopwatch watch;
    double operations = 0;
    while (watch.seconds() < secondsToMeasure)
        operations += static_cast<double>(kernels.spin(rounds));
    const auto cellsPerWord = static_cast<double>(kernels.lanes * wordBits);
    return operations / watch.seconds() * cellsPerWord / kernels.operationsPerWord;
}

}  // namespace teralife::cpu
#endif
