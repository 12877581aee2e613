#include "formats/built_in.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "formats/codecs.hpp"

namespace teralife {
namespace {

using enum BuiltIn::Kind;

constexpr auto patterns = std::to_array<BuiltIn>({
    {"block", stillLife, 1, "2o$2o!"},
    {"beehive", stillLife, 1, "b2o$o2bo$b2o!"},
    {"loaf", stillLife, 1, "b2o$o2bo$bobo$2bo!"},
    {"boat", stillLife, 1, "2o$obo$bo!"},
    {"ship", stillLife, 1, "2o$obo$b2o!"},
    {"tub", stillLife, 1, "bo$obo$bo!"},
    {"pond", stillLife, 1, "b2o$o2bo$o2bo$b2o!"},
    {"eater", stillLife, 1, "2o$obo$2bo$2b2o!"},
    {"blinker", oscillator, 2, "3o!"},
    {"toad", oscillator, 2, "b3o$3o!"},
    {"beacon", oscillator, 2, "2o$o$3bo$2b2o!"},
    {"clock", oscillator, 2, "2bo$obo$bobo$bo!"},
    {"pulsar", oscillator, 3,
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$"
     "2b3o3b3o!"},
    {"mold", oscillator, 4, "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"},
    {"octagon", oscillator, 5, "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"},
    {"unix", oscillator, 6, "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"},
    {"figure-eight", oscillator, 8, "3o$3o$3o$3b3o$3b3o$3b3o!"},
    {"galaxy", oscillator, 8, "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"},
    {"tumbler", oscillator, 14, "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"},
    {"pentadecathlon", oscillator, 15, "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"queen-bee-shuttle", oscillator, 30, "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"},
    {"glider", spaceship, 4, "bo$2bo$3o!"},
    {"lwss", spaceship, 4, "bo2bo$o$o3bo$4o!"},
    {"mwss", spaceship, 4, "3bo$bo3bo$o$o4bo$5o!"},
    {"hwss", spaceship, 4, "3b2o$bo4bo$o$o5bo$6o!"},
    {"loafer", spaceship, 7, "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"},
    {"copperhead", spaceship, 10, "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},
    {"gosper-gun", gun, 30,
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
     "11bo3bo$12b2o!"},
    {"simkin-gun", gun, 120,
     "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$"
     "23bo!"},
    {"century", methuselah, 103, "2b2o$3o$bo!"},
    {"herschel", methuselah, 128, "o$3o$obo$2bo!"},
    {"diehard", methuselah, 130, "6bo$2o$bo3b3o!"},
    {"b-heptomino", methuselah, 148, "ob2o$3o$bo!"},
    {"pi-heptomino", methuselah, 173, "3o$obo$obo!"},
    {"thunderbird", methuselah, 243, "3o2$bo$bo$bo!"},
    {"r-pentomino", methuselah, 1103, "b2o$2o$bo!"},
    {"acorn", methuselah, 5206, "bo$3bo$2o2b3o!"},
});

}  // namespace

Pattern BuiltIn::pattern() const {
    Input text = Input::fromBytes(std::string(cells), {});
    Pattern result = readRle(text);
    result.notes.name = name;
    return result;
}

std::span<const BuiltIn> builtInPatterns() {
    return patterns;
}

const BuiltIn* findBuiltIn(std::string_view name) {
    std::string wanted = lowered(name);
    std::ranges::replace_if(
        wanted, [](char c) { return c == ' ' || c == '_'; }, '-');
    const auto* found = std::ranges::find(patterns, wanted, &BuiltIn::name);
    return found != patterns.end() ? found : nullptr;
}

}  // namespace teralife
