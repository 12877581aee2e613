#include "cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <random>

#include "bench/contestant.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/built_in.hpp"
#include "formats/output.hpp"

namespace teralife::cli {
namespace {

constexpr int mostThreads = 1024;

/// Decimal only: CLI11's own conversion reads "010" as octal and wraps "-1" around.
template <class Number>
Number numberIn(const std::string& text, Number low, Number high) {
    const auto number = parseNumber<Number>(text);
    if (number && *number >= low && *number <= high) return *number;
    throw Error("{} is not a {} from {} to {}", inQuotes(text),
                std::is_integral_v<Number> ? "whole number" : "number", low, high);
}

std::uint64_t count(const std::string& text, std::uint64_t least = 0) {
    return numberIn(text, least, std::numeric_limits<std::uint64_t>::max());
}

std::string oneOf(const std::string& text, const std::vector<std::string>& names) {
    if (std::ranges::count(names, text) != 0) return text;
    throw Error("{} is not one of {}", inQuotes(text), fmt::join(names, ", "));
}

Edges edgesNamed(const std::string& text) {
    if (oneOf(text, {"dead", "wrap", "open"}) == "open") return Edges::open;
    return text == "wrap" ? Edges::wrap : Edges::dead;
}

/// "500M", "2.5G" or "2GB"; a bare number is megabytes, as in Golly.
double bytesOf(const std::string& text) {
    constexpr double leastBytes = 4e6;
    std::string number = lowered(withoutSpaces(text));
    if (number.ends_with('b')) number.pop_back();
    const std::size_t unit =
        number.empty() ? std::string::npos : std::string_view("kmgt").find(number.back());
    if (unit != std::string::npos) number.pop_back();
    const double bytes = parseNumber<double>(number).value_or(0) *
                         (unit == std::string::npos ? 1e6 : std::pow(1e3, unit + 1));
    if (bytes >= leastBytes) return bytes;
    throw Error("{} is not a size of 4M or more, such as 500M or 2G", inQuotes(text));
}

std::vector<std::string> commaSeparated(const std::string& text) {
    std::vector<std::string> items;
    std::istringstream stream(text);
    for (std::string item; std::getline(stream, item, ',');) items.emplace_back(trimmed(item));
    if (items.empty()) throw Error("the list is empty");
    return items;
}

Rect regionOf(const std::string& text) {
    const std::vector<std::string> parts = commaSeparated(text);
    if (parts.size() != 4) throw Error("{} is not X,Y,W,H", inQuotes(text));
    return {numberIn(parts[0], -maxCoord, maxCoord), numberIn(parts[1], -maxCoord, maxCoord),
            numberIn<Coord>(parts[2], 1, maxBoardSide), numberIn<Coord>(parts[3], 1, maxBoardSide)};
}

double scaleOf(const std::string& text) {
    if (text.starts_with("1/"))
        return 1 / numberIn<double>(text.substr(2), 1, static_cast<double>(SampleGrid::maxBlock));
    return numberIn<double>(text, 0, 4096);
}

/// Adds options to one command. Each is read by a function that throws an Error for a bad value.
class OptionGroup {
public:
    OptionGroup(CLI::App& app, Options& options) : app_(app), options_(options) {}

    CLI::Option* add(const std::string& names, const std::string& value, const std::string& help,
                     const std::function<void(Options&, const std::string&)>& read) {
        const auto guarded = [&options = options_, names, read](const std::string& text) {
            try {
                read(options, text);
            } catch (const Error& cause) {
                throw UsageError("{}: {}", names.substr(names.find(',') + 1), cause.what());
            }
        };
        return app_.add_option_function<std::string>(names, guarded, help)->type_name(value);
    }

    CLI::Option* path(const std::string& names, const std::string& help,
                      std::string Options::*field) {
        return add(names, names.starts_with('-') ? "FILE" : "", help,
                   [field](Options& o, const auto& text) {
                       if (text.empty()) throw Error("the name is empty");
                       o.*field = text;
                   });
    }

    void flag(const std::string& name, const std::string& help, bool& field) {
        app_.add_flag(name, field, help);
    }
    void json() { flag("--json", "Print the result as JSON", options_.json); }

    void device() {
        add("--device", "N|NAME", "The GPU to use; 'teralife verify' lists them",
            [](Options& o, const auto& text) { o.engineSettings.device = text; });
    }

    void board() {
        path("FILE", "A pattern file, '-' for standard input, or a built-in name", &Options::file);
        add("--size", "N|WxH", "A bounded board (the file's bounds; 4096 for a soup)",
            [](Options& o, const auto& text) { o.board.size = parseSize(text); });
        add("--edges", "dead|wrap|open",
            "A dead border, a torus or the unbounded plane (the file's; dead with --size)",
            [](Options& o, const auto& text) { o.board.edges = edgesNamed(text); });
        add("--density", "P", "The soup's chance of a live cell (0.5)",
            [](Options& o, const auto& text) { o.board.soup.density = numberIn(text, 0.0, 1.0); })
            ->excludes("FILE");
        add("--seed", "S", "The soup's seed (a fresh one, which is printed)",
            [](Options& o, const auto& text) {
                o.board.soup.seed = count(text);
                o.seedIsFresh = false;
            })
            ->excludes("FILE");
        add("--rule", "R", "Such as B36/S23 (the file's, else B3/S23)",
            [](Options& o, const auto& text) { o.board.rule = BoundedRule::parse(text); });
        std::vector<std::string> engines = EngineFactory::names();
        engines.insert(engines.begin(), "auto");
        add("--engine", "E", fmt::format("{} (auto)", fmt::join(engines, ", ")),
            [engines](Options& o, const auto& text) { o.engine = oneOf(text, engines); });
        add("--threads", "N", "CPU threads (all)", [](Options& o, const auto& text) {
            o.engineSettings.threads = numberIn(text, 1, mostThreads);
        });
        add("--memory", "SIZE",
            "The limit on the unbounded plane, such as 2G (half of what is free)",
            [](Options& o, const auto& text) { o.engineSettings.memoryBytes = bytesOf(text); });
    }

    CLI::Option* generations() {
        return add("-n,--generations", "N", "How many more generations to run",
                   [](Options& o, const auto& text) { o.generations = count(text); });
    }

    void framesPerSecond(const std::string& help) {
        add("--fps", "N", help,
            [](Options& o, const auto& text) { o.framesPerSecond = numberIn(text, 0.01, 1000.0); });
    }

    void study(const std::string& everyHelp) {
        add("--every", "K", everyHelp,
            [](Options& o, const auto& text) { o.every = count(text, 1); });
        path("--stats", "Write generation and population as CSV", &Options::stats);
        path("--plot", "Draw the population as an SVG chart", &Options::plot);
    }

    void picture() {
        add("--scale", "PIXELS", "Pixels a cell: 1, 2, 3... or 1/2, 1/4...",
            [](Options& o, const auto& text) { o.style.scale = scaleOf(text); });
        add("--region", "X,Y,W,H", "Only these cells; the board's middle is 0,0",
            [](Options& o, const auto& text) { o.style.region = regionOf(text); });
        add("--theme", "light|dark", "Colours (light)", [](Options& o, const auto& text) {
            o.style.theme = themes[oneOf(text, {"light", "dark"}) == "light" ? 0 : 1];
            o.styled = true;
        });
        flag("--grid", "Draw grid lines", options_.style.grid);
        flag("--caption", "Add the generation and population", options_.style.caption);
    }

    void benchmark() {
        add("--sizes,--size", "LIST", "Boards (256,1024,4096,16384)",
            [](Options& o, const auto& text) {
                o.benchmark.sizes.clear();
                for (const auto& item : commaSeparated(text))
                    o.benchmark.sizes.push_back(parseSize(item));
            });
        add("--engines,--engine", "LIST",
            fmt::format("From {}", fmt::join(bench::contestantNames(), ", ")),
            [](Options& o, const auto& text) {
                for (const auto& item : commaSeparated(text)) {
                    o.benchmark.contestants.push_back(oneOf(item, bench::contestantNames()));
                }
            });
        add("--threads", "LIST", "Thread counts for the cpu engine (one, and all)",
            [](Options& o, const auto& text) {
                for (const auto& item : commaSeparated(text))
                    o.benchmark.threads.push_back(numberIn(item, 1, mostThreads));
            });
        add("--edges", "dead|wrap", "(dead)", [](Options& o, const auto& text) {
            o.benchmark.edges = edgesNamed(oneOf(text, {"dead", "wrap"}));
        });
        add("--rule", "R", "(B3/S23)",
            [](Options& o, const auto& text) { o.benchmark.rule = Rule::parse(text); });
        add("--repeats", "N", "(5)",
            [](Options& o, const auto& text) { o.benchmark.repeats = numberIn(text, 1, 1000); });
    }

private:
    CLI::App& app_;
    Options& options_;
};

std::string builtInNames() {
    constexpr std::size_t lineWidth = 76;
    std::string text = "Built-in patterns:";
    std::size_t column = lineWidth;
    for (const BuiltIn& pattern : builtInPatterns()) {
        if (column + pattern.name.size() > lineWidth) {
            text += "\n ";
            column = 0;
        }
        text.append(" ").append(pattern.name);
        column += pattern.name.size() + 1;
    }
    return text;
}

void describeCommands(Program program, CLI::App& app, Options& options) {
    const auto command = [&](Command which, const char* name, const char* help) {
        CLI::App* sub = app.add_subcommand(name, help);
        sub->callback([&options, which] { options.command = which; });
        return OptionGroup(*sub, options);
    };
    OptionGroup run = command(Command::run, "run", "Step a board, with no window");
    run.board();
    run.device();
    run.generations();
    run.flag("--until-stable", "Stop when the board is empty, still, periodic or a spaceship",
             options.untilStable);
    run.path("-o,--output", "Save the result: .rle .cells .lif .mc .pbm .png, and .gz",
             &Options::output);
    run.path("--checkpoint", "Keep the run here as it goes; running that file resumes it",
             &Options::checkpoint)
        ->excludes("--until-stable");
    run.add("--checkpoint-every", "SECONDS", "The time between checkpoints (60)",
            [](Options& o, const auto& text) { o.checkpointSeconds = numberIn(text, 0.0, 1e9); });
    run.json();
    run.study("Generations between rows of --stats and --plot (1)");
    run.picture();
    if (program == Program::cluster) {
        run.add("--halo", "N", "Generations between exchanges (60, or 240 on GPUs)",
                [](Options& o, const auto& text) { o.halo = numberIn<Coord>(text, 1, 10'000); });
        return;
    }

    OptionGroup window(app, options);
    window.board();
    window.flag("--paused", "Start paused", options.paused);
    window.framesPerSecond("Draw at most this many frames a second");
    window.path("-o,--output", "Save the board here on quitting", &Options::output);

    OptionGroup record =
        command(Command::record, "record", "Make an animation, or keep every grid");
    record.board();
    record.device();
    record.generations()->required();
    record
        .path("-o,--output", ".gif .mp4 .webm .npy, or numbered as in frame-%04d.png or .pbm",
              &Options::output)
        ->required();
    record.framesPerSecond("Frames a second (20)");
    record.json();
    record.study("Generations between frames (1)");
    record.picture();

    OptionGroup convert = command(Command::convert, "convert", "Write a pattern in another format");
    convert.path("IN", "A pattern file, '-' or a built-in name", &Options::file)->required();
    convert
        .path("OUT", ".rle .cells .lif .mc .pbm .png, and .gz; '-' prints RLE", &Options::output)
        ->required();

    OptionGroup info = command(Command::info, "info", "Describe a pattern");
    info.path("FILE", "A pattern file, '-' or a built-in name", &Options::file)->required();
    info.json();

    OptionGroup bench = command(Command::bench, "bench", "Measure every engine on this machine");
    bench.benchmark();
    bench.device();
    bench.json();
    bench.path("-o,--output", "Also write the JSON here", &Options::output);
    bench.path("--plot,--chart", "Draw the results as an SVG chart", &Options::plot);

    command(Command::verify, "verify", "Check every engine and kernel against the reference")
        .device();
}

}  // namespace

std::optional<Options> parseOptions(Program program, int count, const char* const* arguments) {
    Options options;
    options.board.soup.seed = std::random_device()();

    const bool isSingle = program == Program::single;
    CLI::App app(isSingle ? "Conway's Game of Life on the GPU. With no command, opens the window."
                          : "Runs one bounded board of Life on the ranks that mpirun starts.",
                 isSingle ? "teralife" : "teralife-mpi");
    app.set_version_flag("--version", app.get_name() + " " TERALIFE_VERSION);
    app.require_subcommand(isSingle ? 0 : 1, 1);
    app.get_formatter()->column_width(28);
    describeCommands(program, app, options);
    app.footer(builtInNames());
    try {
        app.parse(count, arguments);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        // An unknown option's value is taken for the file, which makes other complaints misleading.
        const std::vector<std::string> unknown = app.remaining(true);
        if (!unknown.empty())
            throw UsageError("{} was not expected; see --help", inQuotes(unknown.front()));
        throw UsageError("{}; see --help", error.what());
    }

    const PictureStyle& style = options.style;
    options.styled = options.styled || style.scale || style.region || style.grid || style.caption;
    if (options.command == Command::run && options.file.empty() && !options.generations &&
        !options.untilStable) {
        throw UsageError("run needs -n or --until-stable");
    }
    if (options.command == Command::run && options.styled && options.output.empty()) {
        throw UsageError("picture options need -o with a .png");
    }
    if (options.json && (options.output == "-" || options.stats == "-")) {
        throw UsageError("--json and '-' cannot share standard output");
    }
    for (const std::string* report : {&options.stats, &options.plot}) {
        for (const std::string* other :
             {&options.file, &options.output, &options.checkpoint, &options.stats}) {
            if (report != other && isSameFile(*report, *other))
                throw UsageError("{} is named twice, and one use would overwrite the other",
                                 *report);
        }
    }
    return options;
}

}  // namespace teralife::cli
