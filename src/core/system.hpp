// What the operating system knows. Files named *_posix.cpp are the parts to port.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace teralife {

/// The bytes that this process can still have, within the machine's and its own limits.
double usableMemory();
/// Throws an Error that names `what` unless this many bytes of memory can be had.
void requireMemory(double bytes, std::string_view what);

/// Only a hint, for memory that is not yet written: fewer page faults and TLB misses.
void adviseHugePages(void* memory, std::size_t bytes);

template <class Item>
void reserveInHugePages(std::vector<Item>& items, std::size_t count) {
    items.reserve(count);
    adviseHugePages(items.data(), count * sizeof(Item));
}

/// Zeroed, page-aligned words that take no memory until they are written.
class ZeroedWords {
public:
    explicit ZeroedWords(std::size_t count);

    std::uint64_t* data() const { return words_.get(); }
    /// Gives back the memory of the words from `first` on, whose values are then unspecified.
    void releaseFrom(std::size_t first);

private:
    struct Unmap {
        std::size_t bytes;
        void operator()(std::uint64_t* words) const;
    };
    std::unique_ptr<std::uint64_t, Unmap> words_;
};

std::string processorName();

/// Teralife's own folders for the user. They may not exist yet.
std::filesystem::path cacheFolder();
std::filesystem::path stateFolder();

/// A new folder for temporary files, removed with all in it when this object goes.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::string operator/(std::string_view name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

/// A claim on a file that other processes can see, and that ends with this one however it ends.
class FileLock {
public:
    /// Makes the file if need be. Nothing if another holds it, or it cannot be made.
    static std::optional<FileLock> tryToTake(const std::filesystem::path& path);

private:
    std::shared_ptr<std::FILE> file_;
};

/// Makes a closed pipe or a file-size limit an error of the write that meets it, not a signal.
void reportWriteFailuresAsErrors();
/// From now on, the first Ctrl+C, SIGTERM, SIGHUP or SIGUSR1 only sets interruptRequested. One that
/// comes a second or more later kills.
void catchInterrupts();
bool interruptRequested();

bool standardErrorIsTerminal();

}  // namespace teralife
