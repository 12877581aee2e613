#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/error.hpp"
#include "core/system.hpp"

namespace teralife {

/// Folds the halves of a 128-bit product together, which mixes every bit of both factors.
inline std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    const __uint128_t product = __uint128_t{a} * b;
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

inline std::uint64_t hashOfWords(std::uint64_t a, std::uint64_t b) {
    return mix(mix(a ^ 0x2D358DCCAA6C78A5, b ^ 0x8BB84B93962EACC9), 0x9E3779B97F4A7C15);
}

/// Stores each distinct item once, and numbers them from 1. Item 0 is all zero bits. Items stay
/// where they are until `keepOnly`.
///
/// An Item has `hash()` and `isSame(other)`, and its size is a multiple of 8.
///
/// The table is open-addressed. A slot's low bits are an item's number, and the bits that no number
/// needs hold more of its hash, so a search almost never reads an item that is not the one.
template <class Item>
class Pool {
public:
    /// Room costs memory only once it is used.
    explicit Pool(double mostBytes)
        : mostBytes_(mostBytes),
          capacity_(static_cast<std::uint32_t>(std::min(mostBytes / sizeof(Item), 0x1p30)) + 1),
          items_(capacity_ * wordsPerItem) {
        reindex();
    }

    Item& operator[](std::uint32_t number) const {
        return reinterpret_cast<Item*>(items_.data())[number];
    }
    std::uint32_t size() const { return size_; }
    double bytes() const {
        return static_cast<double>(size_ * sizeof(Item) + (mask_ + 1) * sizeof(std::uint32_t));
    }

    /// GCC drops a call that only prefetches, so this and its wrappers are always inlined.
    [[gnu::always_inline]] void prefetch(std::uint64_t hash) const {
        __builtin_prefetch(&slots()[homeOf(hash)]);
    }

    std::uint32_t intern(const Item& item, std::uint64_t hash) {
        const std::uint32_t tag = static_cast<std::uint32_t>(hash) & ~mask_;
        std::uint32_t at = homeOf(hash);
        for (; slots()[at] != 0; at = (at + 1) & mask_) {
            const std::uint32_t number = slots()[at] ^ tag;
            if (number <= mask_ && (*this)[number].isSame(item)) return number;
        }
        if (size_ == capacity_) throw MemoryLimit(mostBytes_);
        (*this)[size_] = item;
        slots()[at] = tag | size_;
        if (++size_ > mask_ / 8 * 5) reindex();
        return size_ - 1;
    }

    /// Drops the items that `keeps(number)` refuses, and renumbers the rest in order. `keeps` may
    /// change the item.
    template <class Keeps>
    void keepOnly(Keeps keeps) {
        std::uint32_t kept = 1;
        for (std::uint32_t number = 1; number < size_; ++number) {
            if (keeps(number)) (*this)[kept++] = (*this)[number];
        }
        items_.releaseFrom(kept * wordsPerItem);
        // It is likely to fill up as far again.
        const std::uint32_t expected = std::exchange(size_, kept);
        reindex(expected / 2);
    }

private:
    static constexpr std::size_t wordsPerItem = sizeof(Item) / sizeof(std::uint64_t);

    std::uint32_t* slots() const { return reinterpret_cast<std::uint32_t*>(table_.data()); }
    std::uint32_t homeOf(std::uint64_t hash) const {
        return static_cast<std::uint32_t>(hash >> 32) & mask_;
    }

    [[gnu::noinline]] void reindex(std::uint32_t expected = 0) {
        constexpr std::uint32_t fewestItems = 1 << 13;
        mask_ = std::bit_ceil(2 * std::max({size_, expected, fewestItems})) - 1;
        table_ = ZeroedWords(mask_ / 2 + 1);
        for (std::uint32_t number = 1; number < size_; ++number) {
            const std::uint64_t hash = (*this)[number].hash();
            std::uint32_t at = homeOf(hash);
            while (slots()[at] != 0) at = (at + 1) & mask_;
            slots()[at] = (static_cast<std::uint32_t>(hash) & ~mask_) | number;
        }
    }

    double mostBytes_;
    std::uint32_t capacity_;
    ZeroedWords items_;
    std::uint32_t size_ = 1;
    ZeroedWords table_{1};
    std::uint32_t mask_ = 0;
};

}  // namespace teralife
