// What formats have in common: the lines that carry notes, rule, position and generation.
#pragma once

#include <string>
#include <string_view>

#include "core/pattern.hpp"

namespace teralife {

/// A line such as "#N Glider".
struct TaggedLine {
    explicit TaggedLine(std::string_view line);

    std::string_view tag;   ///< The first word, without its '#'.
    std::string_view text;  ///< What follows the tag and one space.
};

/// Collects all that a file says besides its cells.
class Header {
public:
    /// Reads a '#' line as RLE means it. Other formats pass on the lines that they do not know.
    void readLine(std::string_view line);
    /// Reads text that may start with "Name:" or "Author:", as plaintext and Life 1.05 have it.
    void readDescription(std::string_view text);
    void addComment(std::string_view text) { notes_.comments.emplace_back(text); }
    void setRule(std::string_view text) { rule = BoundedRule::parse(text); }
    void setGeneration(std::string_view text);

    /// Whether a cell in this state is alive. Throws if the rule has no such state.
    bool isAlive(int state) const;

    /// `cells` lie where the file puts them.
    Pattern positioned(SharedCells cells) &&;
    /// `cells` lie in a frame at (0, 0), which goes to `position` if the file gave one.
    Pattern framed(SharedCells cells, Size frame) &&;
    /// `cells` are an image of this size at (0, 0).
    Pattern ofImage(SharedCells cells, Size size) &&;

    BoundedRule rule;
    std::optional<Point> position;

private:
    Notes notes_;
    std::uint64_t generation_ = 0;
    std::optional<Point> legacyPosition_;  ///< From "#P" or "#R".
};

/// "#N", "#O" and "#C" lines.
std::string noteLines(const Notes& notes);
/// "#CXRLE" with the position, if one is given, and the generation, unless it is 0.
std::string positionLine(std::optional<Point> position, std::uint64_t generation);
/// What an image needs besides its pixels, as lines for Header::readLine.
std::string imageLines(const Pattern& pattern);

/// The cells that an image of the pattern shows: its board, or else its bounding box. Throws if
/// that is too large for an image.
Rect imageFrame(const Pattern& pattern);
/// Throws unless an image may have this size.
void requireImageSize(Size size);

}  // namespace teralife
