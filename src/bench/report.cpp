#include "bench/report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "media/chart.hpp"

namespace teralife::bench {
namespace {

std::string speedUp(const Results& results, const Measurement& measurement, const char* baseline) {
    const Measurement* other = results.find(baseline, measurement.size);
    if (other == nullptr) return "-";
    const double ratio = measurement.rate() / other->rate();
    return fmt::format("{:.{}f}x", ratio, ratio < 1 ? 2 : static_cast<int>(ratio < 10));
}

const char* edgesOf(const Results& results) {
    return results.plan.edges == Edges::wrap ? "wrap" : "dead";
}

}  // namespace

std::string toTable(const Results& results) {
    std::string text = fmt::format("CPU:  {}\n", results.processor);
    if (!results.renderer.empty()) {
        text += fmt::format("GPU:  {}, OpenGL {}\n", results.renderer, results.driverVersion);
    }
    if (results.softwareRenderer) {
        text +=
            "      This \"GPU\" is a software renderer running on the CPU. Its figures say\n"
            "      nothing about a graphics card.\n";
    }
    text += fmt::format("Work: {}, {} edges, a fresh 50% soup; the median of {} repeats\n",
                        results.plan.rule.name(), edgesOf(results), results.plan.repeats);

    constexpr std::string_view columns = "{:<24}{:>9}{:>10}{:>8}{:>12}{:>13}{:>16}\n";
    Size size;
    for (const Measurement& m : results.measurements) {
        if (std::exchange(size, m.size) != m.size) {
            text += '\n';
            text += fmt::format(columns, toString(size), "cells/s", "gens/s", "spread",
                                "of ceiling", "vs textbook", "vs bgolly-open");
        }
        const auto ceiling = m.ceiling();
        text += fmt::format(columns, m.label(), withPrefix(m.rate()),
                            withPrefix(m.rate() / size.area()),
                            fmt::format("{:.0f}%", 100 * m.spread()),
                            ceiling ? fmt::format("{:.0f}%", 100 * m.rate() / *ceiling) : "-",
                            speedUp(results, m, "textbook"), speedUp(results, m, "bgolly-open"));
    }
    text += '\n';
    for (const auto& [name, reason] : results.leftOut)
        text += fmt::format("Left out {}: {}\n", name, reason);
    return text + fmt::format("At generation {}, {}.\n", checkedGeneration,
                              results.hashesAgree() ? "all engines had the same cells"
                                                    : "THE ENGINES HAD DIFFERENT CELLS");
}

std::string toJson(const Results& results) {
    using Json = nlohmann::ordered_json;
    Json rows = Json::array();
    for (const Measurement& m : results.measurements) {
        const auto ceiling = m.ceiling();
        rows.push_back({{"engine", m.contestant},
                        {"threads", m.threads != 0 ? Json(m.threads) : Json()},
                        {"width", m.size.width},
                        {"height", m.size.height},
                        {"cells_per_second", m.rate()},
                        {"spread", m.spread()},
                        {"repeats", m.rates},
                        {"ceiling", ceiling ? Json(*ceiling) : Json()},
                        {"hash", m.hash ? Json(fmt::format("{:016x}", *m.hash)) : Json()}});
    }
    const Json all{{"cpu", results.processor},
                   {"gpu", results.renderer.empty() ? Json() : Json(results.renderer)},
                   {"driver", results.renderer.empty() ? Json() : Json(results.driverVersion)},
                   {"software_renderer", results.softwareRenderer},
                   {"rule", results.plan.rule.name()},
                   {"edges", edgesOf(results)},
                   {"hashes_agree", results.hashesAgree()},
                   {"left_out", results.leftOut},
                   {"results", rows}};
    return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string toSvg(const Results& results) {
    Chart chart{"Throughput on a fresh soup",
                results.processor,
                "Side of a square board of the same area",
                "Cells a second",
                true,
                {}};
    if (!results.renderer.empty()) chart.subtitle += "; " + results.renderer;
    if (results.softwareRenderer) chart.subtitle += ", a software renderer";
    for (const Measurement& m : results.measurements) {
        auto series = std::ranges::find(chart.series, m.label(), &Chart::Series::name);
        if (series == chart.series.end()) series = chart.series.insert(series, {m.label(), {}});
        series->samples.push_back({std::round(std::sqrt(m.size.area())), m.rate()});
    }
    return chart.toSvg();
}

}  // namespace teralife::bench
