#include "support/support.hpp"

namespace teralife::test {
namespace {

TEST(Rule, SpellingsHaveOneName) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> spellings{
        {"B3/S23",
         {"b3s23", "S23/B3", "23/3", "Life", "B3_S32", " B3 / S23 ", "s23b3", "B3/23",
          ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAA"
           "A"
           "A==")}},
        {"B2/S", {"/2", "b2", "B2s"}},
        {"B234/S", {"B234"}},
        {"B2-a/S12", {"B2cekin/S12", "12/2-a"}},
        {"B23/S", {"B2aceikn3/S"}},
        {"B3/S", {"B2-aceikn3/S"}},
        {"B4aceikny/S", {"B4-qjrtwz/S"}},
        {"B2/S34H", {"b2s34h", "34/2H"}},
        {"B13/S012V", {"012/13v"}},
    };
    for (const auto& [name, others] : spellings) {
        for (const std::string& other : others) EXPECT_EQ(Rule::parse(other).name(), name) << other;
    }
}

TEST(Rule, NamesReadBackAsTheSameRule) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Rule rule = Rule::parse(random.rule(trial));
        EXPECT_EQ(Rule::parse(rule.name()), rule) << rule.name();
    }
}

TEST(Rule, B0IsStoredAsGollyStoresIt) {
    EXPECT_EQ(Rule(Rule::parse("B0123478/S01234678").storedTable(1)).name(), "B3/S23");
    EXPECT_EQ(Rule(Rule::parse("B03/S23").storedTable(0)).name(), "B1245678/S0145678");
    EXPECT_EQ(Rule(Rule::parse("B03/S23").storedTable(1)).name(), "B56/S58");
}

TEST(Rule, ReadsBounds) {
    EXPECT_EQ(BoundedRule::parse("life:t30").name(), "B3/S23:T30,30");
    EXPECT_EQ(BoundedRule::parse("23/36:P7, 5").name(), "B36/S23:P7,5");
    EXPECT_EQ(BoundedRule::parse("B3/S23:T0,0").name(), "B3/S23");
}

TEST(Rule, RefusesByName) {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"345/2/4", "Generations"},
        {"B2/S/C3", "Generations"},
        {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
        {"WireWorld", "rule tables"},
        {"B3/S23:K40*,20", "Klein"},
        {"B3/S23:S30", "spheres"},
        {"B3/S23:C30,20", "cross-surfaces"},
        {"B3/S23:T30+5,20", "shifted"},
        {"B3/S23:T0,20", "half-infinite"},
        {"B9/S23", "only 8 neighbours"},
        {"B1a/S", "no letter 'a'"},
        {"B5/S2V", "only 4 neighbours"},
        {"MAPABC", "base64 digits"},
        {"B3/S23:T3000000000", "2,000,000,000"},
        {std::string(100000, '3'), "too long"},
    };
    for (const auto& refusal : refusals) {
        EXPECT_THAT(errorOf([&] { BoundedRule::parse(refusal.first); }), HasSubstr(refusal.second));
    }
}

}  // namespace
}  // namespace teralife::test
