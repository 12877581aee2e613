// Every pattern that Golly ships either matches bgolly or is refused for a named reason.

#include <filesystem>
#include <map>

#include "formats/pattern_file.hpp"
#include "session/start.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

constexpr std::uint64_t generationsCompared = 1037;

constexpr std::array namedReasons{"Generations",   "Larger than Life", "rule tables",
                                  "Klein bottles", "cross-surfaces",   "spheres",
                                  "shifted grids", "half-infinite",    "LifeHistory's state 6",
                                  "MCell's game",  "zip archives"};

std::string algorithmFor(const std::string& path, const Rule& rule) {
    if (rule.table()[0]) return "QuickLife";  // The only one that runs B0.
    Input input = Input::open(path);
    input.startText();
    while (const auto line = input.nextLine()) {
        const bool statesRule = line->starts_with("x") || line->starts_with("#R");
        if (statesRule && line->find("Life") != std::string_view::npos) return "RuleLoader";
    }
    return "HashLife";
}

std::string check(const std::string& path) {
    Pattern pattern;
    const std::string error = errorOf([&] { pattern = loadPattern(path).pattern; });
    for (const char* reason : namedReasons) {
        if (error.find(reason) != std::string::npos) return fmt::format("refused: {}", reason);
    }
    if (error != "no error") {
        ADD_FAILURE() << error;
        return "failed";
    }

    const Start start({pattern});
    const std::shared_ptr<Engine> ours = factory().make("auto", start.world(), generationsCompared);
    start.loadInto(*ours);
    ours->advance(generationsCompared);
    const std::string algorithm = algorithmFor(path, pattern.rule);
    SharedCells theirs = runBgolly(path, pattern.generation + generationsCompared, algorithm).cells;
    if (algorithm == "QuickLife")
        theirs = moved(theirs, ours->census().box.origin() - theirs->census().box.origin());
    EXPECT_EQ(ours->census().box, theirs->census().box) << path;
    EXPECT_EQ(hashOf(*ours), hashOf(*theirs)) << path;
    return "match";
}

TEST(GollyCollection, MatchesOrIsRefusedByName) {
    std::map<std::string, int> counts;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(GOLLY_FOLDER "/Patterns")) {
        if (!entry.is_regular_file() || entry.path().extension() == ".lua") continue;
        const std::string error = errorOf([&] { ++counts[check(entry.path())]; });
        EXPECT_EQ(error, "no error") << entry.path();
    }
    for (const auto& [outcome, count] : counts) fmt::print("{:4} {}\n", count, outcome);
    EXPECT_GT(counts["match"], 100);
}

}  // namespace
}  // namespace teralife::test
