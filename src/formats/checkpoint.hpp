// A checkpoint is an ordinary pattern file with two more comments. docs/checkpoints.md has the
// format.
#pragma once

#include <optional>
#include <string>

#include "core/pattern.hpp"

namespace teralife {

/// What a checkpoint says that its pattern does not.
struct CheckpointMark {
    std::uint64_t goal;  ///< The generation at which its run is to end.
    std::uint64_t cellHash;

    /// Throws unless these are the cells that were saved.
    void verify(const CellHash& hash) const;
};

/// Throws now if saveCheckpoint is bound to fail.
void checkCheckpointSavable(const std::string& path, const std::optional<Bounds>& bounds);
/// Throws if the file is a checkpoint that has not reached its goal.
void requireNoUnfinishedRun(const std::string& path);
/// PBM for a bounded board, and macrocell for the plane.
void saveCheckpoint(Pattern pattern, std::uint64_t goal, const std::string& path);

/// Removes a checkpoint's comments from the pattern, if it has them. Throws if they do not fit the
/// rest of its header.
std::optional<CheckpointMark> takeCheckpointMark(Pattern& pattern);

}  // namespace teralife
