#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "core/error.hpp"
#include "core/process.hpp"

namespace teralife {

Process::Process(std::vector<std::string> command) : output_(std::tmpfile()) {
    std::array<int, 2> ends{};
    if (!output_ || pipe(ends.data()) != 0) {
        throw Error("cannot start {}: {}", command.front(), std::strerror(errno));
    }
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    input_.reset(fdopen(ends[1], "w"));

    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output_.get()), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output_.get()), STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(&id_, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    if (error == ENOENT) throw Error("{} is not installed, or not on PATH", command.front());
    if (error != 0) throw Error("cannot start {}: {}", command.front(), std::strerror(error));
}

Process::~Process() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

bool Process::write(std::span<const std::byte> bytes) const {
    return std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) == bytes.size();
}

Process::Result Process::wait() {
    input_.reset();
    int status = 0;
    const bool ended = waitpid(std::exchange(id_, 0), &status, 0) > 0;
    Result result{ended && WIFEXITED(status) && WEXITSTATUS(status) == 0, {}};
    std::fseek(output_.get(), 0, SEEK_END);
    result.output.resize(std::ftell(output_.get()));
    std::rewind(output_.get());
    result.output.resize(std::fread(result.output.data(), 1, result.output.size(), output_.get()));
    return result;
}

}  // namespace teralife
