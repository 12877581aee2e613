#pragma once

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace teralife::test {

/// Runs the real programs in a folder of its own.
class CommandLine : public ::testing::Test {
protected:
    Outcome run(const std::string& line) const { return shell(folder, line); }

    nlohmann::json json(const std::string& line) const {
        const Outcome outcome = run(line + " --json");
        EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    TemporaryFolder folder;
};

}  // namespace teralife::test
