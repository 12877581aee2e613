#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"

namespace teralife {
namespace {

constexpr std::size_t hugePage = 2 << 20;

std::atomic<std::int64_t> interruptedAt = -1;  // Milliseconds on the monotonic clock.

void onInterrupt(int signal) {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
    // timeout(1) and job schedulers send one request twice, to the process and to its group.
    constexpr std::int64_t sameRequest = 1000;
    if (interruptedAt < 0) interruptedAt = now;
    if (now - interruptedAt < sameRequest) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// The rest of the first line that starts with `key`, or nothing.
std::string findLine(const char* path, std::string_view key) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(key)) return line.substr(key.size());
    }
    return {};
}

std::filesystem::path userFolder(const char* variable, const char* belowHome) {
    const char* base = std::getenv(variable);
    if (base != nullptr && *base == '/') return std::filesystem::path(base) / "teralife";
    const char* home = std::getenv("HOME");
    return (home != nullptr ? home : std::filesystem::temp_directory_path()) / belowHome /
           "teralife";
}

}  // namespace

double usableMemory() {
    double bytes =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    const std::string available = findLine("/proc/meminfo", "MemAvailable:");
    std::string_view fields = available;
    if (const auto kilobytes = parseNumber<double>(takeWord(fields))) bytes = *kilobytes * 1024;
    const auto containerLimit = parseNumber<double>(findLine("/sys/fs/cgroup/memory.max", ""));
    // Engines reserve more addresses than they fill, and a cap on addresses counts those.
    constexpr double addressesPerByte = 2;
    rlimit addresses{};
    getrlimit(RLIMIT_AS, &addresses);
    return std::min({bytes, containerLimit.value_or(bytes),
                     static_cast<double>(addresses.rlim_cur) / addressesPerByte});
}

void requireMemory(double bytes, std::string_view what) {
    constexpr double tooLittleToCheck = 16e6;
    if (bytes < tooLittleToCheck) return;
    if (const double usable = usableMemory(); bytes > usable) {
        throw Error("{} needs {}B of memory, and {}B is available", what, withPrefix(bytes),
                    withPrefix(usable));
    }
}

void adviseHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (std::align(hugePage, hugePage, memory, bytes) != nullptr)
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
#endif
}

ZeroedWords::ZeroedWords(std::size_t count) : words_(nullptr, {count * sizeof(std::uint64_t)}) {
    const std::size_t bytes = words_.get_deleter().bytes;
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        throw Error("out of memory: {}B was refused", withPrefix(static_cast<double>(bytes)));
    }
    // Room that is reserved for growth may stay nearly empty, so it starts with small pages.
    constexpr std::size_t mostlyReserved = 256 << 20;
    const std::size_t small = bytes >= mostlyReserved ? 1 << 20 : 0;
    adviseHugePages(static_cast<char*>(memory) + small, bytes - small);
    words_.reset(static_cast<std::uint64_t*>(memory));
}

void ZeroedWords::releaseFrom(std::size_t first) {
    const std::size_t bytes = words_.get_deleter().bytes;
    const std::size_t kept = (first * sizeof(std::uint64_t) / hugePage + 1) * hugePage;
    if (kept < bytes) madvise(data() + kept / sizeof(std::uint64_t), bytes - kept, MADV_DONTNEED);
}

void ZeroedWords::Unmap::operator()(std::uint64_t* words) const {
    munmap(words, bytes);
}

std::string processorName() {
    const std::string line = findLine("/proc/cpuinfo", "model name");
    return line.empty() ? "CPU" : std::string(trimmed(line.substr(line.find(':') + 1)));
}

std::filesystem::path cacheFolder() {
    return userFolder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path stateFolder() {
    return userFolder("XDG_STATE_HOME", ".local/state");
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "teralife-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        throw Error("cannot make {}: {}", name, std::strerror(errno));
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::optional<FileLock> FileLock::tryToTake(const std::filesystem::path& path) {
    std::FILE* file = std::fopen(path.c_str(), "ae");
    if (file == nullptr) return std::nullopt;
    FileLock lock;
    lock.file_.reset(file, std::fclose);
    if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0) return std::nullopt;
    return lock;
}

void reportWriteFailuresAsErrors() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void catchInterrupts() {
    struct sigaction action {};
    action.sa_handler = onInterrupt;
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) sigaction(signal, &action, nullptr);
    // Under nohup, a closed terminal must not end the run.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

bool interruptRequested() {
    return interruptedAt >= 0;
}

bool standardErrorIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

}  // namespace teralife
