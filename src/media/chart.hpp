#pragma once

#include <string>
#include <vector>

namespace teralife {

/// A line chart with labelled axes.
struct Chart {
    struct Sample {
        double x;
        double y;
    };
    struct Series {
        std::string name;
        std::vector<Sample> samples;
    };

    std::string title;
    std::string subtitle;
    std::string xLabel;
    std::string yLabel;
    /// Both axes are logarithmic, x is marked at the samples, and the series are named beside them.
    bool comparesRates = false;
    std::vector<Series> series;

    std::string toSvg() const;
};

}  // namespace teralife
