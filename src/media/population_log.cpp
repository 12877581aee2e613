#include "media/population_log.hpp"

#include "core/error.hpp"
#include "media/chart.hpp"

namespace teralife {

PopulationLog::PopulationLog(const std::string& csvPath, const std::string& svgPath,
                             std::string subject)
    : subject_(std::move(subject)) {
    if (!svgPath.empty()) {
        if (extensionOf(svgPath) != ".svg")
            throw UsageError("{}: a plot's name must end in .svg", svgPath);
        svg_.emplace(svgPath);
    }
    if (!csvPath.empty()) csv_.emplace(csvPath).write("generation,population\n");
}

void PopulationLog::capture(const Engine& engine) {
    const std::uint64_t population = engine.population();
    if (csv_) csv_->write(fmt::format("{},{}\n", engine.generation(), population));
    trace_.add({engine.generation(), population});
}

void PopulationLog::finish() {
    if (csv_) csv_->commit();
    if (!svg_) return;
    Chart chart{"Population", subject_, "Generation", "Live cells", false, {{}}};
    for (const auto [generation, population] : trace_.samples()) {
        chart.series[0].samples.push_back(
            {static_cast<double>(generation), static_cast<double>(population)});
    }
    svg_->write(chart.toSvg());
    svg_->commit();
}

}  // namespace teralife
