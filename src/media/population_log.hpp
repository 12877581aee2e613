#pragma once

#include <optional>
#include <string>

#include "formats/output.hpp"
#include "media/recorder.hpp"
#include "session/population_trace.hpp"

namespace teralife {

/// Population by generation, as CSV, as an SVG chart, or both.
class PopulationLog final : public Recorder {
public:
    /// Either path may be empty. `subject` goes under the chart's title.
    PopulationLog(const std::string& csvPath, const std::string& svgPath, std::string subject);

    void capture(const Engine& engine) override;
    void finish() override;

private:
    std::optional<FileOutput> csv_;
    std::optional<FileOutput> svg_;
    std::string subject_;
    PopulationTrace trace_;
};

}  // namespace teralife
