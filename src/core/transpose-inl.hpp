// Vector code includes this once for each instruction set; other code includes transpose.hpp.

/// Transposes each square of `Side` words by `Side` cells, where a cell is `Bits` bits: swaps its
/// two off-diagonal blocks, and then theirs.
template <int Side, int Bits = 1, class Words>
inline void transpose(Words& words) {
    using Each = typename Words::value_type;
    constexpr int half = Side / 2;
    constexpr int shift = half * Bits;
    Each lowHalves(allBits / ((std::uint64_t{1} << shift) + 1));
#pragma GCC unroll 32
    for (std::size_t pair = 0; pair < std::tuple_size_v<Words> / 2; ++pair) {
        const std::size_t i = pair / half * Side + pair % half;
        Each differing = ((words[i] >> shift) ^ words[i + half]) & lowHalves;
        words[i] = words[i] ^ (differing << shift);
        words[i + half] = words[i + half] ^ differing;
    }
    if constexpr (half > 1) transpose<half, Bits>(words);
}
