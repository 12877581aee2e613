#pragma once

#include <array>
#include <string>

#include "core/error.hpp"
#include "core/sparse_cells.hpp"
#include "core/text.hpp"

namespace teralife {

inline constexpr std::string_view liveMarks = "O*o";

/// Rows drawn with a character a cell, as in plaintext and Life 1.05.
class PictureReader {
public:
    /// Returns the row's width.
    Coord readRow(std::string_view row, Point start) {
        if (trimmed(row).empty()) return 0;
        const std::size_t indent = row.find_first_not_of(whitespace);
        const auto isSpace = [](char mark) { return mark == ' ' || mark == '\t'; };
        hasGaps_ = hasGaps_ || indent != indent_.value_or(indent) ||
                   std::ranges::count_if(trimmed(row), isSpace) != 0;
        indent_ = indent;
        marks_ = row;
        std::erase_if(marks_, isSpace);
        const std::string_view marks = marks_;
        for (std::size_t x = 0; x < marks.size(); x += wordBits)
            readWord(marks.substr(x, wordBits), start + Point{static_cast<Coord>(x), 0});
        return std::ssize(marks);
    }

    SharedCells finish() && {
        // Among dots, spaces are only layout. Without any, they could as well be dead cells.
        if (hasGaps_ && !hasDots_)
            throw Error("spaces may or may not be cells here; write dead cells as '.'");
        return std::move(cells_).build();
    }

private:
    /// Without a branch for each cell, since in a soup none could be predicted.
    void readWord(std::string_view marks, Point start) {
        std::uint64_t alive = 0;
        std::size_t dots = 0;
        for (std::size_t x = 0; x < marks.size(); ++x) {
            alive |= std::uint64_t{isLiveMark[static_cast<unsigned char>(marks[x])]} << x;
            dots += marks[x] == '.' ? 1 : 0;
        }
        if (dots + countBits(alive) != marks.size()) {
            throw Error(
                "{} is not a cell: '.' is dead, and 'O' or '*' alive",
                inQuotes(marks.substr(marks.find_first_not_of(std::string(liveMarks) + '.'), 1)));
        }
        hasDots_ = hasDots_ || dots != 0;
        for (; alive != 0; alive &= alive - 1)
            cells_.addRun(start + Point{std::countr_zero(alive), 0}, 1);
    }

    static constexpr auto isLiveMark = [] {
        std::array<bool, 256> table{};
        for (const char mark : liveMarks) table[static_cast<unsigned char>(mark)] = true;
        return table;
    }();

    std::string marks_;  ///< The row being read, less its spaces.
    SparseCells::Builder cells_;
    std::optional<std::size_t> indent_;
    bool hasGaps_ = false;
    bool hasDots_ = false;
};

}  // namespace teralife
