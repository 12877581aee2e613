#include "formats/checkpoint.hpp"

#include <zlib.h>

#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/header.hpp"
#include "formats/pattern_file.hpp"

namespace teralife {
namespace {

constexpr int version = 1;
constexpr std::string_view stateTag = "teralife-checkpoint ";
constexpr std::string_view checksumTag = "teralife-checksum ";

const Format& formatOfCheckpoint(const std::optional<Bounds>& bounds) {
    return formatNamed(bounds ? "pbm" : "macrocell");
}

std::array<std::string, 2> commentsFor(const Pattern& pattern, const CheckpointMark& mark) {
    const char* edges = "open";
    if (pattern.bounds) edges = pattern.bounds->edges == Edges::wrap ? "wrap" : "dead";
    const std::string state =
        fmt::format("{}version={} rule={} edges={} generation={} goal={}", stateTag, version,
                    pattern.ruleWithBounds(), edges, pattern.generation, mark.goal);
    const std::string covered = withoutSpaces(state + noteLines(pattern.notes));
    const auto crc = crc32_z(0, reinterpret_cast<const Bytef*>(covered.data()), covered.size());
    return {state, fmt::format("{}header={:08x} cells={:016x}", checksumTag, crc, mark.cellHash)};
}

/// The number after " name=", or 0.
std::uint64_t fieldOf(std::string_view line, std::string_view name, int base = 10) {
    std::uint64_t value = 0;
    if (const std::size_t at = line.find(fmt::format(" {}=", name)); at != std::string_view::npos) {
        std::from_chars(line.data() + at + name.size() + 2, line.data() + line.size(), value, base);
    }
    return value;
}

Error damaged(std::string_view part) {
    return Error("this checkpoint is damaged: its {} not match its checksum", part);
}

}  // namespace

void CheckpointMark::verify(const CellHash& hash) const {
    if (hash.value() != cellHash) throw damaged("cells do");
}

void checkCheckpointSavable(const std::string& path, const std::optional<Bounds>& bounds) {
    const Format& format = formatOfCheckpoint(bounds);
    const Format* named = formatOfExtension(path);
    if (path == "-" || (named != nullptr && named != &format)) {
        throw UsageError("{}: a checkpoint of {} is a {} file", path,
                         bounds ? "a bounded board" : "the unbounded plane",
                         format.extensions.front());
    }
    checkSavable(path, bounds, &format);
}

void requireNoUnfinishedRun(const std::string& path) {
    constexpr std::size_t longestHeader = 1 << 16;
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
    Input input = Input::open(path);
    const std::string_view header = input.peek(longestHeader);
    const std::string_view state = header.substr(std::min(header.find(stateTag), header.size()));
    const std::uint64_t generation = fieldOf(state, "generation");
    if (const std::uint64_t goal = fieldOf(state, "goal"); generation < goal) {
        throw Error(
            "{} holds an unfinished run, at generation {} of {}; run that file to resume, or "
            "delete it to start again",
            path, withCommas(generation), withCommas(goal));
    }
}

void saveCheckpoint(Pattern pattern, std::uint64_t goal, const std::string& path) {
    const auto comments = commentsFor(pattern, {goal, pattern.cells->hash().value()});
    pattern.notes.comments.insert(pattern.notes.comments.begin(), comments.begin(), comments.end());
    savePattern(pattern, path, &formatOfCheckpoint(pattern.bounds));
}

std::optional<CheckpointMark> takeCheckpointMark(Pattern& pattern) {
    // Either line marks a checkpoint, so that damage to one cannot pass for a plain file.
    std::array<std::string, 2> found;
    std::erase_if(pattern.notes.comments, [&](const std::string& comment) {
        if (!comment.starts_with(stateTag) && !comment.starts_with(checksumTag)) return false;
        found[comment.starts_with(stateTag) ? 0 : 1] = comment;
        return true;
    });
    if (found[0].empty() && found[1].empty()) return std::nullopt;
    if (const std::uint64_t stated = fieldOf(found[0], "version"); stated > version) {
        throw Error("this is a version {} checkpoint, and needs a newer Teralife", stated);
    }
    const CheckpointMark mark{fieldOf(found[0], "goal"), fieldOf(found[1], "cells", 16)};
    if (found != commentsFor(pattern, mark) || mark.goal < pattern.generation)
        throw damaged("header does");
    return mark;
}

}  // namespace teralife
