#include <regex>

#include "formats/pattern_file.hpp"
#include "fuzz/exercise.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

constexpr const char* glider = "bo$2bo$3o!";

struct Sample {
    std::string format;
    std::string text;
};

const std::vector<Sample> gliders{
    {"rle", "#N Glider\n#C caf\xE9\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n"},
    {"rle", "  X=3,Y=3,RULE=b3/s23\nb o$2\nb o $3 o"},
    {"rle", "x = 99, y = 1\n.A$2.x$3o! and then some text\n"},
    {"rle", "#P 5 5\nbo$2bo$3o!\n"},
    {"rle", "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"},
    {"rle",
     "x\xC2\xA0=\xC2\xA0"
     "3, y = 3\nbo$2bo$3o!\xE2\x80\x8B\n"},
    {"rle", "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEA!\n"},
    {"plaintext", "!Name: Glider\n!\n.O\n..O\nOOO\n"},
    {"plaintext", "!c\n.*.\n..*\n***"},
    {"plaintext", " . O .\n . . O\n O O O\n"},
    {"life-1.05", "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n"},
    {"life-1.05", "#R 23/3\n#P\n.*\n..*\n***\n"},
    {"life-1.06", "#Life 1.06\n 1 1\n0 -1\n\t-1\t1\n+1 0\n0 1\n0 1\n"},
    {"macrocell", "[M2] (golly 3.3)\n#R B3/S23\n$$..*$...*$.***$\n4 0 1 0 0\n"},
    {"macrocell", "[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 0\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4\n"},
    {"mcell", "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D A glider\n#L .A$..A$3\n#L A\n"},
    {"apgcode", "xq4_456\n"},
    {"pbm", "P1\n# made by hand\n3 3\n0 1 0\n001\n1 1 1\n"},
};

TEST(Reading, EveryFormatAsPeopleSaveIt) {
    for (const auto& [format, text] : gliders) {
        std::vector<std::string> forms{text, text + "\n\n"};
        for (const char* end : {"\r\n", "\r", "\r\r\n", " \t\n"})
            forms.push_back(std::regex_replace(text, std::regex("\n"), end));
        if (format != "pbm") forms.insert(forms.end(), {"\xEF\xBB\xBF" + text, "\n" + text});
        if (format != "pbm" && std::ranges::all_of(text, [](unsigned char c) { return c < 128; })) {
            std::string& utf16 = forms.emplace_back("\xFF\xFE");
            for (const char c : text) utf16 += {c, '\0'};
        }
        for (const std::string& form : forms) {
            const auto loaded = readPattern(Input::fromBytes(form, form));
            EXPECT_EQ(loaded.format, format) << form;
            EXPECT_EQ(shapeOf(*loaded.pattern.cells), glider) << form;
        }
    }
}

TEST(Reading, KeepsPositionsAndBlankRows) {
    const auto boxOf = [](const std::string& text) { return parse(text).cells->census().box; };
    EXPECT_EQ(boxOf("o3$o!"), (Rect{0, 0, 1, 4}));
    EXPECT_EQ(boxOf("O\n\n\nO\n"), (Rect{0, 0, 1, 4}));
    EXPECT_EQ(boxOf("x=1,y=1\n1\n2bo!"), (Rect{12, 0, 1, 1}));
    EXPECT_EQ(boxOf("#CXRLE Pos=-7,9 Gen=12\nx=1,y=1\no!"), (Rect{-7, 9, 1, 1}));
    EXPECT_EQ(boxOf("x=5,y=3,rule=B3/S23:T20,20\no!"), (Rect{-2, -1, 1, 1}));
    EXPECT_EQ(boxOf("#Life 1.06\n-4000000000000 5\n4000000000000 6\n"),
              (Rect{-4000000000000, 5, 8000000000001, 2}));
    EXPECT_EQ(boxOf("[M2]\n*$\n4 0 0 0 1\n"), (Rect{0, 1, 1, 1}));
}

TEST(Reading, RefusesWithLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"", "no pattern"},
        {" \n\n", "no pattern"},
        {"#C only a comment\n", "no pattern"},
        {"\nDear reader,\nthis is prose.\n", "line 2: 'Dear reader,' is not"},
        {"boo\n", "is not the start"},
        {"x = 3, y = 3\nbo$\n2b?o!", "line 3: '?'"},
        {"x = -3, y = 3\no!", "line 1: the header"},
        {"x = 3, y = 3\n", "cut short"},
        {"x = 3, y = 3\nbo$2", "cut short"},
        {"#C\nx = 1, y = 1, rule = 345/2/4\nA!", "line 2: rule '345/2/4': Generations"},
        {"x = 1, y = 1\nB!", "state 2"},
        {"x = 1, y = 1\npA!", "state 25"},
        {"x=1,y=1,rule=LifeHistory\nF!", "state 6"},
        {"x = 1, y = 1\n99999999999999999999o!", "larger than 2^62"},
        {"3000000000000000000bo!", "2^61 cells from the origin"},
        {"x = 1, y = 1\n99999999999999o!", "expand"},
        {"#CXRLE Gen=99999999999999999999\no!", "below 2^64"},
        {"!c\n.O\n.X\n", "line 3: 'X'"},
        {" O\n  O\nOOO\n", "write dead cells as '.'"},
        {"#Life 1.06\n1 2\n3\n", "line 3"},
        {"[M2]\n4 1 0 0 0\n", "before it is defined"},
        {"[M2]\n*$\n5 1 0 0 0\n", "wrong size"},
        {"[M2]\n99 0 0 0 0\n", "level"},
        {"[M2]\n.........*$\n", "8 by 8"},
        {"#MCell 4\n#GAME Generations\n", "Generations"},
        {"xs4_3y", "gap"},
        {"P4\n16 2\nabc", "cut short"},
        {"P4\n0 0\n", "cannot be 0x0"},
        {"P5\n1 1\n255\n.", "only PBM"},
        {"\x89PNG\r\n\x1A\n", "PNG cannot be read"},
        {"PK\x03\x04", "zip"},
    };
    for (const auto& refusal : refusals) {
        EXPECT_THAT(errorOf([&] { parse(refusal.first); }), HasSubstr(refusal.second))
            << refusal.first;
    }
}

TEST(Reading, ATreeCostsItsNodesAndNotItsCells) {
    std::string text = "[M2]\n*$\n";
    for (int level = 4; level <= 33; ++level)
        text += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    const Pattern huge = parse(text);
    EXPECT_EQ(huge.cells->census().population, std::uint64_t{1} << 60);
    const TemporaryFolder folder;
    savePattern(huge, folder / "huge.mc");
    EXPECT_EQ(hashOf(*loadPattern(folder / "huge.mc").pattern.cells), hashOf(*huge.cells));
    for (const char* name : {"a.rle", "a.lif", "a.cells", "a.pbm", "a.png"}) {
        EXPECT_THROW(savePattern(huge, folder / name), Error) << name;
    }
    EXPECT_THAT(errorOf([&] { parse(text + "34 31 31 31 31\n35 32 32 32 32\n"); }),
                HasSubstr("64 bits"));
}

TEST(Reading, TruncatedAndMutatedFilesAreReadOrRefused) {
    std::vector<Sample> samples = gliders;
    for (const char* format : {"pbm", "png"}) {
        StringOutput output;
        formatNamed(format).write(parse(glider), output);
        samples.push_back({format, output.text});
    }
    Random random(1);
    for (const auto& [format, text] : samples) {
        EXPECT_TRUE(exercise(format, text)) << text;
        for (std::size_t length = 0; length < text.size(); ++length)
            exercise("", text.substr(0, length));
        for (int trial = 0; trial < 300; ++trial) {
            std::string mutant = text;
            const auto place = [&, size = text.size()] { return random.bits() % size; };
            mutant[place()] = random.chance() ? text[place()] : static_cast<char>(random.bits());
            if (random.chance()) mutant.insert(place(), text.substr(place(), 4));
            exercise(random.chance() ? format : "", mutant);
        }
    }
}

}  // namespace
}  // namespace teralife::test
