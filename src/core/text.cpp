#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace teralife {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string withoutSpaces(std::string_view text) {
    std::string result(text);
    std::erase_if(result, [](char c) { return whitespace.find(c) != std::string_view::npos; });
    return result;
}

std::string_view takeWord(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(whitespace));
    text = trimmed(text.substr(word.size()));
    return word;
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(
        shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

std::string withCommas(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
    return digits;
}

std::string withPrefix(double value) {
    constexpr double pastLastPrefix = 999.5e18;
    if (value >= pastLastPrefix) return fmt::format("{:.2e} ", value);
    std::string_view prefixes = " kMGTPE";
    for (; value >= 999.5; value /= 1000) prefixes.remove_prefix(1);
    const int decimals = value < 9.995 ? 2 : static_cast<int>(value < 99.95);
    return fmt::format("{:.{}f} {}", value, decimals, trimmed(prefixes.substr(0, 1)));
}

}  // namespace teralife
