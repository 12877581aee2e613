#include "cli/console.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "core/system.hpp"

namespace teralife::cli {
namespace {

constexpr const char* eraseLine = "\r\x1b[K";

std::string duration(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void tell(std::string_view message) noexcept {
    std::fprintf(stderr, "teralife: %.*s\n", static_cast<int>(message.size()), message.data());
}

StatusLine::StatusLine() : isTerminal_(standardErrorIsTerminal()) {}

StatusLine::~StatusLine() {
    if (shown_) std::fputs(eraseLine, stderr);
}

bool StatusLine::isDue() const {
    return isTerminal_ && sinceShown_.seconds() > (shown_ ? 0.1 : 0.4);
}

void StatusLine::show(std::string_view text) {
    if (!isTerminal_) return;
    // A line that wrapped could not be rewritten.
    fmt::print(stderr, "{}{:.79}", eraseLine, text);
    shown_ = true;
    sinceShown_ = {};
}

void StatusLine::showProgress(double share, std::string_view detail) {
    constexpr std::size_t barWidth = 24;
    const std::string bar(static_cast<std::size_t>(share * barWidth), '#');
    const std::string left =
        share > 0 ? duration(sinceStart_.seconds() * (1 - share) / share) : "?";
    show(fmt::format("[{:-<{}}] {:3.0f}%  {}  {} left", bar, barWidth, 100 * share, detail, left));
}

}  // namespace teralife::cli
