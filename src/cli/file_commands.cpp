// The commands that need no engine.

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "formats/pattern_file.hpp"

namespace teralife::cli {

void convert(const Options& options) {
    checkSavable(options.output, std::nullopt);
    if (const auto loss = savePattern(loadPattern(options.file).pattern, options.output))
        tell(*loss);
}

void info(const Options& options) {
    const auto [pattern, format, mark] = loadPattern(options.file);
    Summary summary = summarise(pattern);
    summary["format"] = format;
    if (mark) summary["checkpoint_goal"] = mark->goal;
    const auto& [name, author, comments] = pattern.notes;
    if (!name.empty()) summary["name"] = name;
    if (!author.empty()) summary["author"] = author;
    if (!comments.empty()) summary["comments"] = comments;
    print(summary, options.json);
}

}  // namespace teralife::cli
