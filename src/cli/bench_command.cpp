#include "bench/report.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/error.hpp"
#include "formats/output.hpp"

namespace teralife::cli {

void benchmark(const Options& options) {
    using Writer = std::string (*)(const bench::Results&);
    const std::array<std::pair<std::string, Writer>, 2> files{
        {{options.output, bench::toJson}, {options.plot, bench::toSvg}}};
    for (const auto& [path, writer] : files) {
        if (!path.empty()) const StagedFile trial(path);
    }

    EngineFactory factory(options.engineSettings);
    if (!options.engineSettings.device.empty()) factory.device();
    const bench::Results results = [&] {
        StatusLine status;
        return bench::run(options.benchmark, factory,
                          [&](const std::string& now) { status.show(now); });
    }();
    fmt::print("{}", options.json ? bench::toJson(results) : bench::toTable(results));
    for (const auto& [path, writer] : files) {
        if (path.empty()) continue;
        FileOutput file(path);
        file.write(writer(results));
        file.commit();
    }
    if (!results.hashesAgree())
        throw Error("the engines ended on different cells; run 'teralife verify'");
}

}  // namespace teralife::cli
