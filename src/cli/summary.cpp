#include "cli/summary.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace teralife::cli {
namespace {

std::string forPeople(const std::string& name, const Summary& value) {
    if (value.is_null()) return "none";
    if (name == "bbox") {
        return fmt::format("{}x{} at {},{}", value[2].dump(), value[3].dump(), value[0].dump(),
                           value[1].dump());
    }
    if (name == "displacement") return fmt::format("{},{}", value[0].dump(), value[1].dump());
    if (name == "cells_per_second") return withPrefix(value.get<double>());
    if (value.is_number_float()) return fmt::format("{:.3f}", value.get<double>());
    if (value.is_number()) return withCommas(value.get<std::uint64_t>());
    // A file's words must not reach the terminal as control codes.
    std::string text = value.get<std::string>();
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

}  // namespace

Summary summarise(const Pattern& pattern) {
    const auto [population, box] = pattern.cells->census();
    return {{"generation", pattern.generation},
            {"population", population},
            {"bbox", box.empty() ? Summary() : Summary{box.x, box.y, box.width, box.height}},
            {"hash", fmt::format("{:016x}", pattern.cells->hash().value())},
            {"rule", pattern.ruleWithBounds()}};
}

void addFate(Summary& summary, const std::optional<Fate>& fate) {
    constexpr std::array kinds{"empty", "still", "periodic", "spaceship"};
    summary["fate"] = fate ? kinds[static_cast<std::size_t>(fate->kind)] : "unsettled";
    summary["period"] = fate ? Summary(fate->period) : Summary();
    summary["stable_since"] = fate ? Summary(fate->start) : Summary();
    if (fate && fate->kind == Fate::Kind::spaceship)
        summary["displacement"] = {fate->displacement.x, fate->displacement.y};
}

void print(const Summary& summary, bool json, std::FILE* to) {
    if (json) {
        return fmt::print(to, "{}\n",
                          summary.dump(-1, ' ', false, Summary::error_handler_t::replace));
    }
    for (const auto& [name, value] : summary.items()) {
        std::string label = name == "cells_per_second" ? "cells/s" : name;
        std::ranges::replace(label, '_', ' ');
        for (const Summary& each : name == "comments" ? value : Summary::array({value})) {
            fmt::print(to, "{:<12} {}\n", std::exchange(label, ""), forPeople(name, each));
        }
    }
}

}  // namespace teralife::cli
