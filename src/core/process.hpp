#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace teralife {

/// Another program, started without a shell and out of reach of the terminal's Ctrl+C.
class Process {
public:
    struct Result {
        bool succeeded;
        std::string output;  ///< Standard output and standard error together.
    };

    /// `command[0]` is looked up on PATH. Throws if it cannot be started.
    explicit Process(std::vector<std::string> command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Kills the program if it was not waited for.
    ~Process();

    /// To its standard input. Returns false if it has stopped reading.
    bool write(std::span<const std::byte> bytes) const;
    /// Ends its input, and waits for it to end.
    Result wait();

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Close> input_;
    std::unique_ptr<std::FILE, Close> output_;
    int id_ = 0;
};

}  // namespace teralife
