// Standard error: messages and progress.
#pragma once

#include <string>
#include <string_view>

#include "core/stopwatch.hpp"

namespace teralife::cli {

/// Prints one line, after the program's name.
void tell(std::string_view message) noexcept;

/// A line that rewrites itself on a terminal, and is erased at the end. Elsewhere it prints
/// nothing, and neither does a job that ends within a moment.
class StatusLine {
public:
    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine();

    void show(std::string_view text);
    /// Whether enough time has passed for an update to be worth drawing.
    bool isDue() const;
    /// A bar, the share done and the time left.
    void showProgress(double share, std::string_view detail);

private:
    bool isTerminal_;
    bool shown_ = false;
    Stopwatch sinceStart_;
    Stopwatch sinceShown_;
};

}  // namespace teralife::cli
