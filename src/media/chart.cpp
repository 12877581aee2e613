#include "media/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/text.hpp"

namespace teralife {
namespace {

constexpr double width = 800;
constexpr double height = 480;
constexpr double top = 72;
constexpr double bottom = height - 60;
constexpr double legendWidth = 170;
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000000", "#999999"};

/// Names come from files in any encoding, and XML must be well formed.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c == '&' || c == '<' || c == '>') {
            result += fmt::format("&#{};", static_cast<int>(c));
        } else {
            result += c >= ' ' && c <= '~' ? c : '?';
        }
    }
    return result;
}

std::string label(double x, double y, std::string_view attributes, std::string_view text) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes,
                       escaped(text));
}

std::string line(double x1, double y1, double x2, double y2, std::string_view attributes) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' {}/>\n", x1, y1, x2, y2, attributes);
}

struct Axis {
    /// Whole-number ticks at 1, 2 or 5 times a power of ten, within `low` to `high`, or on to the
    /// tick past `high` if `extend`.
    static Axis linear(double low, double high, bool extend) {
        high = std::max(high, low + 1);
        const double rough = std::max((high - low) / 6, 1.0);
        const double power = std::pow(10, std::floor(std::log10(rough)));
        const double step = power * (rough > 5 * power   ? 10
                                     : rough > 2 * power ? 5
                                     : rough > power     ? 2
                                                         : 1);
        Axis axis{low, extend ? std::ceil(high / step) * step : high, false, {}};
        for (int i = 0; i < 12; ++i) {
            const double tick = (std::ceil(low / step) + i) * step;
            if (tick <= axis.high) axis.ticks.insert(tick);
        }
        return axis;
    }

    static Axis decades(double low, double high) {
        const auto first = static_cast<int>(std::floor(std::log10(low)));
        const auto last = static_cast<int>(std::floor(std::log10(high))) + 1;
        Axis axis{std::pow(10, first), std::pow(10, last), true, {}};
        for (int power = first; power <= last; ++power) axis.ticks.insert(std::pow(10, power));
        return axis;
    }

    /// From 0 at `low` to 1 at `high`.
    double share(double value) const {
        return logarithmic ? std::log(value / low) / std::log(high / low)
                           : (value - low) / (high - low);
    }

    double low;
    double high;
    bool logarithmic;
    std::set<double> ticks;
};

std::string wholeNumber(double value) {
    return withCommas(static_cast<std::uint64_t>(std::min(value, 0x1p63)));
}

}  // namespace

std::string Chart::toSvg() const {
    std::set<double> xs;
    std::set<double> ys;
    for (const Series& each : series) {
        for (const auto [x, y] : each.samples) {
            xs.insert(x);
            ys.insert(y);
        }
    }
    if (xs.empty()) xs = ys = {1};
    const Axis xAxis = comparesRates ? Axis{*xs.begin() / 1.2, *xs.rbegin() * 1.2, true, xs}
                                     : Axis::linear(*xs.begin(), *xs.rbegin(), false);
    const Axis yAxis = comparesRates ? Axis::decades(*ys.begin(), *ys.rbegin())
                                     : Axis::linear(0, *ys.rbegin(), true);
    const auto yText = [&](double value) {
        return comparesRates ? withPrefix(value) : wholeNumber(value);
    };
    const double left = 52 + 8 * static_cast<double>(yText(yAxis.high).size());
    const double right = width - (comparesRates ? legendWidth : 40);
    const auto placeX = [&](double x) { return std::lerp(left, right, xAxis.share(x)); };
    const auto placeY = [&](double y) { return std::lerp(bottom, top, yAxis.share(y)); };

    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='13' fill='#222'>\n"
        "<rect width='{0}' height='{1}' fill='white'/>\n",
        width, height);
    svg += label(left, 30, "font-size='18' font-weight='bold'", title);
    svg += label(left, 51, "font-size='12' fill='#666'", subtitle);
    for (const double tick : yAxis.ticks) {
        svg += line(left, placeY(tick), right, placeY(tick), "stroke='#e4e4e4'");
        svg += label(left - 8, placeY(tick) + 4, "text-anchor='end'", yText(tick));
    }
    for (const double tick : xAxis.ticks) {
        svg += line(placeX(tick), bottom, placeX(tick), bottom + 5, "stroke='#222'");
        svg += label(placeX(tick), bottom + 21, "text-anchor='middle'", wholeNumber(tick));
    }
    svg += line(left, top, left, bottom, "stroke='#222'") +
           line(left, bottom, right, bottom, "stroke='#222'");
    svg += label((left + right) / 2, height - 14, "text-anchor='middle' font-size='14'", xLabel);
    svg += label(-(top + bottom) / 2, 24,
                 "text-anchor='middle' font-size='14' transform='rotate(-90)'", yLabel);

    for (std::size_t i = 0; i < series.size(); ++i) {
        const char* colour = colours[i % colours.size()];
        const std::string stroke = fmt::format("stroke='{}' stroke-width='1.75'", colour);
        std::string points;
        for (const auto [x, y] : series[i].samples) {
            points += fmt::format("{:.1f},{:.1f} ", placeX(x), placeY(y));
            if (!comparesRates && series[i].samples.size() > 1) continue;
            svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}'/>\n", placeX(x),
                               placeY(y), colour);
        }
        svg += fmt::format("<polyline points='{}' fill='none' stroke-linejoin='round' {}/>\n",
                           points, stroke);
        if (!comparesRates) continue;
        const double y = top + 8 + 22 * static_cast<double>(i);
        svg += line(right + 16, y, right + 36, y, stroke) +
               label(right + 42, y + 4, "", series[i].name);
    }
    return svg + "</svg>\n";
}

}  // namespace teralife
