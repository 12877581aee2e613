// What the operating system knows. system_posix.cpp is the only part to port.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace teralife {

/// Throws an Error that names `what` unless this many bytes of memory can be had.
void requireMemory(double bytes, std::string_view what);

/// Zeroed, page-aligned words that take no memory until they are written.
class ZeroedWords {
public:
    explicit ZeroedWords(std::size_t count);

    std::uint64_t* data() const { return words_.get(); }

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

}  // namespace teralife
