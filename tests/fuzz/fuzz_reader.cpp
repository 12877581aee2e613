// A libFuzzer target for each reader: TERALIFE_FUZZ_FORMAT names it. scripts/fuzz runs them all.

#include "fuzz/exercise.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
    static const char* const format = std::getenv("TERALIFE_FUZZ_FORMAT");
    teralife::test::exercise(format != nullptr ? format : "", {bytes, count});
    return 0;
}
