#include "core/world.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace teralife {
namespace {

/// One number for both sides, or two with one of `separators` between them.
std::optional<Size> parseSides(std::string_view text, std::string_view separators) {
    const std::size_t split = text.find_first_of(separators);
    const auto width = parseNumber<Coord>(text.substr(0, split));
    const auto height =
        split == std::string_view::npos ? width : parseNumber<Coord>(text.substr(split + 1));
    const auto valid = [](auto side) { return side && *side >= 0 && *side <= maxBoardSide; };
    if (!valid(width) || !valid(height)) return std::nullopt;
    return Size{*width, *height};
}

std::optional<Bounds> parseBounds(std::string_view suffix) {
    const std::string text = lowered(withoutSpaces(suffix));
    if (text.empty()) return std::nullopt;
    const auto refusal = [&](std::string_view cause) {
        return Error("bounds {}: {}", inQuotes(suffix), cause);
    };
    if (text.front() == 'k') throw refusal("Klein bottles are not supported");
    if (text.front() == 'c') throw refusal("cross-surfaces are not supported");
    if (text.front() == 's') throw refusal("spheres are not supported");
    if (text.find_first_of("+-") != std::string::npos) {
        throw refusal("shifted grids are not supported");
    }
    const auto size = parseSides(std::string_view(text).substr(1), ",");
    if (!size || (text.front() != 't' && text.front() != 'p')) {
        throw refusal("expected T or P and sides up to 2,000,000,000, as in T100,80");
    }
    if (*size == Size{}) return std::nullopt;
    if (size->area() == 0) throw refusal("half-infinite grids are not supported");
    return Bounds{*size, text.front() == 't' ? Edges::wrap : Edges::dead};
}

}  // namespace

std::string World::description() const {
    if (isPlane()) return "unbounded plane";
    return toString(bounds.size()) + (edges == Edges::wrap ? " torus" : " board");
}

BoundedRule BoundedRule::parse(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view ruleText = trimmed(text.substr(0, colon));
    BoundedRule result;
    result.history = lowered(ruleText) == "lifehistory";
    if (!result.history && !ruleText.empty()) result.rule = Rule::parse(ruleText);
    if (colon != std::string_view::npos) result.bounds = parseBounds(text.substr(colon + 1));
    return result;
}

std::string BoundedRule::name() const {
    if (!bounds) return rule.name();
    return fmt::format("{}:{}{},{}", rule.name(), bounds->edges == Edges::wrap ? 'T' : 'P',
                       bounds->size.width, bounds->size.height);
}

Size parseSize(std::string_view text) {
    const auto size = parseSides(text, "xX");
    if (!size || size->area() == 0) {
        throw UsageError("size {} is not N or WxH with sides from 1 to {}", inQuotes(text),
                         withCommas(maxBoardSide));
    }
    return *size;
}

std::string toString(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

}  // namespace teralife
