// Small helpers for reading what people type. All are ASCII-only and ignore the locale.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace teralife {

inline constexpr std::string_view whitespace = " \t\r\n\f\v";

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
std::string withoutSpaces(std::string_view text);
/// Removes the first whitespace-separated word from `text` and returns it.
std::string_view takeWord(std::string_view& text);
/// `text` in quotes, cut short and with control bytes replaced, for a one-line message.
std::string inQuotes(std::string_view text);
/// 1234567 as "1,234,567".
std::string withCommas(std::uint64_t number);
/// 1.5e9 as "1.50 G", ready for a unit to follow.
std::string withPrefix(double value);

/// The whole of `text` as a number, or nothing if it is not one or is out of range.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace teralife
