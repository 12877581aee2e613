// Mirek's Cellebration (.mcl), for its two-state "Life" family.

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/codecs.hpp"
#include "formats/run_decoder.hpp"

namespace teralife {
namespace {

void requireLifeGame(std::string_view game) {
    const std::string name = lowered(trimmed(game));
    if (name == "generations") throw Error("Generations rules are not supported");
    if (name == "larger than life") throw Error("Larger than Life rules are not supported");
    if (name != "life") throw Error("MCell's game {} is not supported", inQuotes(game));
}

}  // namespace

Pattern readMcell(Input& input) {
    Header header;
    RunDecoder decoder(header);
    std::optional<Size> board;
    std::optional<Edges> edges;
    while (const auto line = input.nextLine()) {
        if (trimmed(*line).empty()) continue;
        if (!trimmed(*line).starts_with('#')) throw Error("an MCell line must start with '#'");
        const auto [tag, text] = TaggedLine(*line);
        if (tag == "GAME") requireLifeGame(text);
        if (tag == "RULE") header.setRule(text);
        if (tag == "BOARD") board = parseSize(text);
        if (tag == "WRAP") edges = trimmed(text) == "0" ? Edges::dead : Edges::wrap;
        if (tag == "D") header.readDescription(text);
        if (tag == "L") decoder.read(text);
        if (tag == "DIV") throw Error("MCell's diversities are not supported");
    }
    if (board && edges) header.rule.bounds = {*board, *edges};
    SharedCells cells = std::move(decoder).finish();
    const Rect box = cells->census().box;
    return std::move(header).framed(moved(cells, -box.origin()), box.size());
}

}  // namespace teralife
