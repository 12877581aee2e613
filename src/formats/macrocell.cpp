// Golly's macrocell format: a quadtree, a node a line, children first.

#include <fmt/compile.h>
#include <fmt/format.h>

#include "core/error.hpp"
#include "core/quad_tree_builder.hpp"
#include "core/text.hpp"
#include "formats/codecs.hpp"
#include "formats/header.hpp"

namespace teralife {
namespace {

constexpr int leafSide = QuadNode::leafSide;

std::uint64_t parseLeaf(std::string_view line) {
    std::uint64_t cells = 0;
    int x = 0;
    int y = 0;
    for (const char mark : line) {
        if (mark == '$') {
            x = 0;
            ++y;
            continue;
        }
        if ((mark != '.' && mark != '*') || x >= leafSide || y >= leafSide) {
            throw Error("{} is not a leaf of 8 by 8 cells", inQuotes(line));
        }
        if (mark == '*') cells |= std::uint64_t{1} << (y * leafSide + x);
        ++x;
    }
    return cells;
}

/// Builds the tree. Files of rules with many states, LifeHistory among them, go down to squares of
/// 2 by 2 cells, which are gathered here into leaves.
class TreeReader {
public:
    explicit TreeReader(const Header& header) : header_(header) {}

    void readLine(std::string_view line) {
        if (!isDigit(line.front())) return add(QuadNode::leafLevel, parseLeaf(line));
        std::string_view rest = line;
        const auto number = [&] {
            const auto value = parseNumber<int>(takeWord(rest));
            if (!value || *value < 0)
                throw Error("{} is not a node's five numbers", inQuotes(line));
            return *value;
        };
        const int level = number();
        const std::array children{number(), number(), number(), number()};
        if (level < 1 || !rest.empty()) throw Error("{} is not a node", inQuotes(line));

        if (level > QuadTree::maxLevel)
            throw Error("a node's level is {}, and the most is {}", level, QuadTree::maxLevel);

        QuadNode::Children ids{};
        std::uint64_t cells = 0;
        for (int i = 0; i < 4; ++i) {
            const Square child = level == 1 ? Square{0, header_.isAlive(children[i]) ? 1U : 0U, 0}
                                            : childAt(children[i], level);
            ids[i] = child.id;
            if (level > QuadNode::leafLevel) continue;
            cells |= child.cells << ((i / 2 * leafSide + i % 2) << (level - 1));
        }
        if (level <= QuadNode::leafLevel) return add(level, cells);
        squares_.push_back({level, 0, addNode({level, ids})});
    }

    SharedCells finish() && {
        if (const Square& root = squares_.back(); root.level > 0 && root.id == 0) {
            const int margin = (leafSide - (1 << root.level)) / 2;
            addNode(QuadNode::leafOf(root.cells << (margin * leafSide + margin)));
        } else if (std::ranges::max(squares_, {}, &Square::level).level != root.level) {
            throw Error("the last node is not the largest, so the file is cut short");
        }
        return std::make_shared<QuadTree>(std::move(nodes_));
    }

private:
    struct Square {
        int level;
        std::uint64_t cells;  ///< Up to a leaf's size, in its top-left corner.
        QuadNode::Id id;      ///< From a leaf's size on.
    };

    QuadNode::Id addNode(const QuadNode& node) {
        nodes_.push_back(node);
        return static_cast<QuadNode::Id>(nodes_.size());
    }

    void add(int level, std::uint64_t cells) {
        squares_.push_back(
            {level, cells, level == QuadNode::leafLevel ? addNode(QuadNode::leafOf(cells)) : 0});
    }

    Square childAt(int number, int parentLevel) const {
        if (number >= std::ssize(squares_))
            throw Error("node {} is used before it is defined", number);
        if (number != 0 && squares_[number].level != parentLevel - 1) {
            throw Error("node {} is the wrong size for a child at level {}", number, parentLevel);
        }
        return squares_[number];
    }

    const Header& header_;
    std::vector<QuadNode> nodes_;
    std::vector<Square> squares_{{0, 0, 0}};
};

/// Each row that a leaf can have, as it is written.
constexpr auto spelledRows = [] {
    struct Spelled {
        std::array<char, 15> text;
        std::uint8_t length;
    };
    std::array<Spelled, 1 << leafSide> all{};
    for (std::size_t cells = 0; cells < all.size(); ++cells) {
        auto& [text, length] = all[cells];
        for (std::size_t row = cells; row != 0; row >>= 1)
            text[length++] = (row & 1) != 0 ? '*' : '.';
        text[length++] = '$';
    }
    return all;
}();

/// These write a line at `to`, and return its end.
char* writeLeaf(char* to, std::uint64_t cells) {
    do {
        const auto& [text, length] = spelledRows[cells & 0xFF];
        std::ranges::copy(text, to);
        to += length;
    } while ((cells >>= leafSide) != 0);
    *to++ = '\n';
    return to;
}

char* writeNode(char* to, const QuadNode& node) {
    const auto [nw, ne, sw, se] = node.children;
    return fmt::format_to(to, FMT_COMPILE("{} {} {} {} {}\n"), node.level, nw, ne, sw, se);
}

}  // namespace

Pattern readMacrocell(Input& input) {
    Header header;
    TreeReader tree(header);
    while (const auto next = input.nextLine()) {
        const std::string_view line = trimmed(*next);
        if (line.empty() || line.starts_with("[M2]")) continue;
        if (!line.starts_with('#')) {
            tree.readLine(line);
        } else if (const auto [tag, text] = TaggedLine(line); tag == "G") {
            header.setGeneration(text);
        } else if (tag == "FRAMES") {
            throw Error("timelines are not supported");
        } else {
            header.readLine(line);
        }
    }
    return std::move(header).positioned(std::move(tree).finish());
}

void writeMacrocell(const Pattern& pattern, Output& output) {
    output.write(fmt::format("[M2] (teralife)\n#R {}\n", pattern.ruleWithBounds()));
    if (pattern.generation != 0) output.write(fmt::format("#G {}\n", pattern.generation));
    output.write(noteLines(pattern.notes));

    TextBuffer text(output);
    for (const QuadNode& node : QuadTreeBuilder::nodesOf(*pattern.cells))
        text.keep(node.isLeaf() ? writeLeaf(text.next(), node.cells())
                                : writeNode(text.next(), node));
    text.flush();
}

}  // namespace teralife
