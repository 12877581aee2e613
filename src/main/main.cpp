#include "cli/commands.hpp"
#include "main/window_command.hpp"

int main(int count, char** arguments) {
    using namespace teralife::cli;
    return runProgram(Program::single, count, arguments, [](Options options) {
        switch (options.command) {
            case Command::window: return openWindow(std::move(options));
            case Command::run:
            case Command::record: return runBoard(std::move(options));
            case Command::convert: return convert(options);
            case Command::info: return info(options);
            case Command::bench: return benchmark(options);
            case Command::verify: return verify(options);
        }
    });
}
