// Rules to and from their spellings.

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <regex>

#include "core/error.hpp"
#include "core/rule.hpp"
#include "core/text.hpp"

namespace teralife {
namespace {

using Table = Rule::Table;
constexpr unsigned tableSize = 512;
constexpr std::size_t longestSpelling = 400;

struct Neighbourhood {
    std::string_view suffix;
    unsigned neighbours;  ///< The bits of a table index that count.

    int count(unsigned cells) const { return std::popcount(cells & neighbours); }
    int size() const { return std::popcount(neighbours); }
};
constexpr Neighbourhood moore{"", 0b111'101'111};
constexpr Neighbourhood vonNeumann{"V", 0b010'101'010};
constexpr Neighbourhood hexagonal{"H", 0b110'101'011};
constexpr std::array neighbourhoods{moore, vonNeumann, hexagonal};

/// One example of each of Hensel's letters, as the neighbours clockwise from north. Five to seven
/// neighbours take the letter of their complement.
constexpr std::array<std::pair<char, std::string_view>, 31> henselExamples{{
    {'c', ".o......"}, {'e', "o......."}, {'a', "oo......"}, {'c', ".o.o...."}, {'e', "o.o....."},
    {'i', "o...o..."}, {'k', "o..o...."}, {'n', ".o...o.."}, {'a', "ooo....."}, {'c', ".o.o.o.."},
    {'e', "o.o.o..."}, {'i', "oo.....o"}, {'j', "oo....o."}, {'k', "o.o..o.."}, {'n', "oo.o...."},
    {'q', "oo...o.."}, {'r', "oo..o..."}, {'y', "o..o.o.."}, {'a', "oooo...."}, {'c', ".o.o.o.o"},
    {'e', "o.o.o.o."}, {'i', "oo.oo..."}, {'j', "oo..o.o."}, {'k', "oo.o..o."}, {'n', "oo.o...o"},
    {'q', "ooo..o.."}, {'r', "ooo.o..."}, {'t', "oo..o..o"}, {'w', "oo...oo."}, {'y', "oo.o.o.."},
    {'z', "oo..oo.."},
}};

/// The letter of each table index; 0 for none or all of the neighbours.
constexpr auto henselLetters = [] {
    constexpr std::array<unsigned, 8> clockwiseBits{7, 6, 3, 0, 1, 2, 5, 8};
    std::array<char, tableSize> letters{};
    for (const auto& [letter, ring] : henselExamples) {
        for (int symmetry = 0; symmetry < 8; ++symmetry) {
            unsigned cells = 0;
            for (int i = 0; i < 8; ++i) {
                const int turned = (symmetry / 2 * 2 + (symmetry % 2 == 0 ? i : 8 - i)) % 8;
                if (ring[i] == 'o') cells |= 1U << clockwiseBits[turned];
            }
            letters[cells] = letters[cells | Rule::centreBit] = letter;
            if (std::popcount(cells) == 4) continue;
            letters[511 - cells] = letters[511 - cells - Rule::centreBit] = letter;
        }
    }
    return letters;
}();

/// Visits the table indices with this centre and this many neighbours.
template <class Visitor>
void forEachCase(const Neighbourhood& shape, bool centre, int count, Visitor visit) {
    for (unsigned cells = 0; cells < tableSize; ++cells) {
        if (((cells & Rule::centreBit) != 0) == centre && shape.count(cells) == count) visit(cells);
    }
}

/// Reads one half of a rule, such as "2-a34q", into `table`.
void parseConditions(std::string_view text, const Neighbourhood& shape, bool centre, Table& table) {
    while (!text.empty()) {
        const int count = text.front() - '0';
        if (count > shape.size()) throw Error("a cell has only {} neighbours", shape.size());
        std::string_view letters = text.substr(1, text.find_first_of("0123456789", 1) - 1);
        text.remove_prefix(1 + letters.size());
        const bool excluded = letters.empty() || letters.starts_with('-');
        if (letters == "-") throw Error("'-' needs letters after it");
        if (letters.starts_with('-')) letters.remove_prefix(1);
        if (!letters.empty() && !shape.suffix.empty()) {
            throw Error("letters need the eight-cell neighbourhood");
        }
        std::string unmatched(letters);
        forEachCase(shape, centre, count, [&](unsigned cells) {
            const bool listed = letters.find(henselLetters[cells]) != std::string_view::npos;
            if (listed != excluded) table[cells] = true;
            std::erase(unmatched, henselLetters[cells]);
        });
        if (!unmatched.empty()) throw Error("{} has no letter '{}'", count, unmatched.front());
    }
}

std::optional<Table> parseBirthAndSurvival(std::string text) {
    Neighbourhood shape = moore;
    if (text.ends_with('v')) shape = vonNeumann;
    if (text.ends_with('h')) shape = hexagonal;
    text.resize(text.size() - shape.suffix.size());

    const std::string conditions = "((?:[0-9][-aceijknqrtwyz0-9]*)?)";
    static const std::regex birthFirst("b" + conditions + "(?:[/_]?s|[/_]|$)" + conditions);
    static const std::regex survivalFirst("s" + conditions + "(?:[/_]?b|[/_]|$)" + conditions);
    static const std::regex bare(conditions + "[/_]b?" + conditions);
    std::smatch halves;
    const bool startsWithBirth = std::regex_match(text, halves, birthFirst);
    if (!startsWithBirth && !std::regex_match(text, halves, survivalFirst) &&
        !std::regex_match(text, halves, bare)) {
        return std::nullopt;
    }
    Table table;
    parseConditions(halves.str(1), shape, !startsWithBirth, table);
    parseConditions(halves.str(2), shape, startsWithBirth, table);
    return table;
}

constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

Table parseMap(std::string_view digits) {
    if (digits.ends_with("==")) digits.remove_suffix(2);
    if (digits.find_first_not_of(base64) != std::string_view::npos) {
        throw Error("MAP must be followed by base64 digits");
    }
    for (const Neighbourhood& shape : neighbourhoods) {
        if (digits.size() != ((2U << shape.size()) + 5) / 6) continue;
        const unsigned used = shape.neighbours | Rule::centreBit;
        Table table;
        for (unsigned cells = 0; cells < tableSize; ++cells) {
            unsigned index = 0;
            for (int bit = 8; bit >= 0; --bit) {
                if ((used >> bit & 1) != 0) index = index * 2 + (cells >> bit & 1);
            }
            table[cells] = (base64.find(digits[index / 6]) >> (5 - index % 6) & 1) != 0;
        }
        return table;
    }
    throw Error("MAP must be followed by 86, 22 or 6 base64 digits, not {}", digits.size());
}

/// Wolfram's one-dimensional rules, drawn downwards as in Golly: live cells stay.
Table wolframTable(unsigned number) {
    if (number > 254 || number % 2 != 0) throw Error("W takes an even number up to 254");
    Table table;
    for (unsigned cells = 0; cells < tableSize; ++cells) {
        table[cells] = (cells & Rule::centreBit) != 0 || (number >> (cells >> 6) & 1) != 0;
    }
    return table;
}

Table parseTable(const std::string& text) {
    if (text.size() > longestSpelling) throw Error("it is too long to be a rule");
    const std::string lower = lowered(text);
    if (lower == "life" || lower == "conway") return Rule().table();
    if (lower.starts_with("map")) return parseMap(std::string_view(text).substr(3));
    if (const auto table = parseBirthAndSurvival(lower)) return *table;

    static const std::regex wolfram("w[0-9]{1,3}");
    static const std::regex generations("[^/]*/[^/]*/[cg]?[0-9]+[hv]?|g[0-9]+/?b.*");
    static const std::regex largerThanLife("r[0-9]+,c[0-9]+,.*|[0-9]+(,[0-9]+){4}");
    static const std::regex tableName("[a-z0-9][-a-z0-9_.+]*");
    if (std::regex_match(lower, wolfram)) return wolframTable(std::stoi(lower.substr(1)));
    if (std::regex_match(lower, generations)) throw Error("Generations rules are not supported");
    if (std::regex_match(lower, largerThanLife)) {
        throw Error("Larger than Life rules are not supported");
    }
    if (std::regex_match(lower, tableName)) {
        throw Error("it is not written like B3/S23, and rule tables are not supported");
    }
    throw Error("it is not written like B3/S23");
}

/// One half of a rule's name, or nothing if `shape` cannot describe the table.
std::optional<std::string> nameConditions(const Table& table, const Neighbourhood& shape,
                                          bool centre, bool useLetters) {
    std::string name;
    for (int count = 0; count <= shape.size(); ++count) {
        std::array<std::string, 2> lettersByOutcome;
        forEachCase(shape, centre, count, [&](unsigned cells) {
            lettersByOutcome[table[cells] ? 1 : 0] += useLetters ? henselLetters[cells] : '\0';
        });
        for (std::string& letters : lettersByOutcome) {
            std::ranges::sort(letters);
            letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
        }
        const auto& [dead, alive] = lettersByOutcome;
        if (alive.find_first_of(dead) != std::string::npos) return std::nullopt;
        if (alive.empty()) continue;
        name += std::to_string(count);
        if (!dead.empty())
            name += alive.size() <= dead.size() + 1 ? alive : std::string(1, '-').append(dead);
    }
    return name;
}

}  // namespace

Rule Rule::parse(std::string_view text) {
    try {
        return Rule(parseTable(withoutSpaces(text)));
    } catch (const Error& cause) {
        throw Error("rule {}: {}", inQuotes(trimmed(text)), cause.what());
    }
}

std::string Rule::name() const {
    for (const auto& [shape, useLetters] :
         {std::pair{moore, false}, {vonNeumann, false}, {hexagonal, false}, {moore, true}}) {
        const auto birth = nameConditions(table_, shape, false, useLetters);
        const auto survival = nameConditions(table_, shape, true, useLetters);
        if (birth && survival) return fmt::format("B{}/S{}{}", *birth, *survival, shape.suffix);
    }
    std::string name = "MAP";
    for (unsigned first = 0; first < tableSize; first += 6) {
        unsigned digit = 0;
        for (unsigned i = first; i < first + 6; ++i) {
            digit = digit * 2 + (i < tableSize && table_[i] ? 1 : 0);
        }
        name += base64[digit];
    }
    return name;
}

}  // namespace teralife
