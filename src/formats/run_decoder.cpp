#include "formats/run_decoder.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace teralife {

bool RunDecoder::isAlive(char tag, char next) const {
    constexpr int statesPerLetter = 24;
    const auto isState = [](char c) { return c >= 'A' && c <= 'X'; };
    if (tag == '.') return false;
    if (isState(tag)) return header_.isAlive(tag - 'A' + 1);
    if (tag < 'p' || tag > 'y')
        throw Error("{} is not part of run-length data", inQuotes({&tag, 1}));
    return !isState(next) || header_.isAlive((tag - 'o') * statesPerLetter + next - 'A' + 1);
}

std::optional<std::string_view> RunDecoder::read(std::string_view line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char tag = line[i];
        if (isDigit(tag)) {
            if (count_ > 2 * maxCoord / 10) throw Error("a count is larger than 2^62");
            count_ = count_ * 10 + (tag - '0');
            continue;
        }
        if (tag == ' ' || tag == '\t') continue;
        if (tag == '!') return line.substr(i + 1);

        const Coord length = std::max<Coord>(count_, 1);
        count_ = 0;
        if (tag == '$') {
            at_ = {corner.x, at_.y + length};
        } else {
            if (tag == 'o' ||
                (tag != 'b' && isAlive(tag, i + 1 < line.size() ? line[i + 1] : ' '))) {
                cells_.addRun(at_, length);
            }
            at_.x += length;
        }
        if (at_.x > maxCoord || at_.y > maxCoord)
            throw Error("the counts add up to more than 2^62");
    }
    return std::nullopt;
}

SharedCells RunDecoder::finish() && {
    if (count_ != 0) throw Error("the data ends with a count, so it is cut short");
    return moved(std::move(cells_).build(), -corner);
}

}  // namespace teralife
