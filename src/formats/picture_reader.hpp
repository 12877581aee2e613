#pragma once

#include <string_view>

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
        hasGaps_ = hasGaps_ || indent != indent_.value_or(indent) ||
                   trimmed(row).find_first_of(whitespace) != std::string_view::npos;
        indent_ = indent;
        Coord width = 0;
        for (const char mark : row) {
            if (mark == ' ' || mark == '\t') continue;
            hasDots_ = hasDots_ || mark == '.';
            if (liveMarks.find(mark) != std::string_view::npos) {
                cells_.addRun(start + Point{width, 0}, 1);
            } else if (mark != '.') {
                throw Error("{} is not a cell: '.' is dead, and 'O' or '*' alive",
                            inQuotes({&mark, 1}));
            }
            ++width;
        }
        return width;
    }

    SharedCells finish() && {
        // Among dots, spaces are only layout. Without any, they could as well be dead cells.
        if (hasGaps_ && !hasDots_)
            throw Error("spaces may or may not be cells here; write dead cells as '.'");
        return std::move(cells_).build();
    }

private:
    SparseCells::Builder cells_;
    std::optional<std::size_t> indent_;
    bool hasGaps_ = false;
    bool hasDots_ = false;
};

}  // namespace teralife
