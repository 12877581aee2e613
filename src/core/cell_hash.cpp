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

/// A base's powers, up or down, at a multiplication for each set bit of the exponent.
class Powers {
public:
    constexpr explicit Powers(std::uint64_t base) {
        square(base, up_);
        square(times(1, prime - 2), down_);  // Fermat's inverse.
    }

    constexpr std::uint64_t times(std::uint64_t value, Coord exponent) const {
        const Squares& squares = exponent < 0 ? down_ : up_;
        for (std::uint64_t rest = exponent < 0 ? -exponent : exponent; rest != 0;
             rest &= rest - 1) {
            value = multiply(value, squares[std::countr_zero(rest)]);
        }
        return value;
    }

private:
    using Squares = std::array<std::uint64_t, wordBits>;

    static constexpr void square(std::uint64_t base, Squares& squares) {
        for (std::uint64_t& each : squares) {
            each = base;
            base = multiply(base, base);
        }
    }

    Squares up_{};
    Squares down_{};
};

constexpr Powers columnPowers(columnBase);
constexpr Powers rowPowers(rowBase);

constexpr std::size_t chunkWords = 256;

using Weights = std::array<std::uint64_t, chunkWords + 1>;

constexpr Weights weightsOf(std::uint64_t ratio) {
    Weights weights{1};
    for (std::size_t i = 1; i < weights.size(); ++i) weights[i] = multiply(weights[i - 1], ratio);
    return weights;
}

/// For words that lie side by side, and one below the other.
constexpr Weights wordWeights = weightsOf(columnPowers.times(1, wordBits));
constexpr Weights rowWeights = weightsOf(rowBase);

/// The weighted sum of at most chunkWords words, modulo the prime.
std::uint64_t reduceChunk(ConstBitRow words, const Weights& weights) {
    Wide sum = 0;
    std::uint64_t overflows = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Wide term = Wide{words[i]} * weights[i];
        sum += term;
        overflows += sum < term ? 1 : 0;
    }
    return reduce(reduce(sum) + Wide{overflows} * wordWeights[2]);
}

}  // namespace

std::uint64_t CellHash::weightOf(Point cell) {
    const Point step = cell - lastCell_;
    lastWeight_ = rowPowers.times(columnPowers.times(lastWeight_, step.x), step.y);
    lastCell_ = cell;
    return lastWeight_;
}

void CellHash::add(Point start, ConstBitRow words) {
    std::uint64_t weight = weightOf(start);
    while (!words.empty()) {
        const ConstBitRow chunk = words.first(std::min(words.size(), chunkWords));
        sum_ = reduce(sum_ + Wide{reduceChunk(chunk, wordWeights)} * weight);
        words = words.subspan(chunk.size());
        if (!words.empty()) weight = multiply(weight, wordWeights[chunkWords]);
    }
}

void CellHash::addPatch(Point origin, ConstBitRow rows) {
    sum_ = reduce(sum_ + Wide{reduceChunk(rows, rowWeights)} * weightOf(origin));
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
