#include "core/cell_hash.hpp"

#include <array>

namespace teralife {
namespace {

using Wide = __uint128_t;

// A safe prime, of which both bases are primitive roots.
constexpr std::uint64_t prime = 0x6B1CB0FD56B72463;
constexpr std::uint64_t columnBase = 2;
constexpr std::uint64_t rowBase = 0x2C7F48DA9C9DC269;

constexpr std::uint64_t reduce(Wide value) {
    return static_cast<std::uint64_t>(value % prime);
}
constexpr std::uint64_t multiply(std::uint64_t a, std::uint64_t b) {
    return reduce(Wide{a} * b);
}

std::uint64_t power(std::uint64_t base, Coord exponent) {
    std::uint64_t result = 1;
    for (Coord rest = floorMod(exponent, prime - 1); rest != 0; rest >>= 1) {
        if ((rest & 1) != 0) result = multiply(result, base);
        if (rest > 1) base = multiply(base, base);
    }
    return result;
}

constexpr std::size_t chunkWords = 256;

/// Entry i is 2^(64 i).
constexpr auto wordWeights = [] {
    std::array<std::uint64_t, chunkWords + 1> weights{1};
    for (std::size_t i = 1; i < weights.size(); ++i) {
        weights[i] = reduce(Wide{weights[i - 1]} << wordBits);
    }
    return weights;
}();

/// At most chunkWords words as one number, modulo the prime.
std::uint64_t reduceChunk(ConstBitRow words) {
    Wide sum = 0;
    std::uint64_t overflows = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Wide term = Wide{words[i]} * wordWeights[i];
        sum += term;
        overflows += sum < term ? 1 : 0;
    }
    return reduce(reduce(sum) + Wide{overflows} * wordWeights[2]);
}

}  // namespace

std::uint64_t CellHash::weightOf(Point cell) {
    const Point step = cell - lastCell_;
    if (step.x != 0) lastWeight_ = multiply(lastWeight_, power(columnBase, step.x));
    if (step.y != 0) lastWeight_ = multiply(lastWeight_, power(rowBase, step.y));
    lastCell_ = cell;
    return lastWeight_;
}

void CellHash::add(Point start, ConstBitRow words) {
    std::uint64_t weight = weightOf(start);
    while (!words.empty()) {
        const ConstBitRow chunk = words.first(std::min(words.size(), chunkWords));
        sum_ = reduce(sum_ + Wide{reduceChunk(chunk)} * weight);
        words = words.subspan(chunk.size());
        if (!words.empty()) weight = multiply(weight, wordWeights[chunkWords]);
    }
}

void CellHash::add(const CellHash& part, Point offset) {
    if (part.sum_ != 0) sum_ = reduce(sum_ + Wide{part.sum_} * weightOf(offset));
}

std::uint64_t CellHash::value() const {
    // One-to-one, and spreads the small sums of small patterns over all the digits.
    const std::uint64_t spread = sum_ * 0x9E3779B97F4A7C15;
    return spread ^ spread >> 32;
}

}  // namespace teralife
