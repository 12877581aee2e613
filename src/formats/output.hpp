#pragma once

#include <array>
#include <exception>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

struct gzFile_s;

namespace teralife {

/// Where a writer puts its bytes.
class Output {
public:
    virtual ~Output() = default;
    virtual void write(std::string_view bytes) = 0;
    /// The file that takes the bytes just as they are, if there is one. Others may write further on
    /// in it.
    virtual std::string plainFile() const { return {}; }
};

/// For a C library's write callback, which an exception must not cross.
class CallbackWriter {
public:
    explicit CallbackWriter(Output& output) : output_(output) {}

    /// Returns false if this or an earlier write failed.
    bool write(const void* bytes, std::size_t count) noexcept {
        try {
            if (!failure_) output_.write({static_cast<const char*>(bytes), count});
        } catch (...) {
            failure_ = std::current_exception();
        }
        return !failure_;
    }
    void rethrow() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    Output& output_;
    std::exception_ptr failure_;
};

/// Lets a writer make many short pieces of text in place.
class TextBuffer {
public:
    static constexpr std::size_t room = 256;

    explicit TextBuffer(Output& output) : output_(output) {}

    /// Where the next piece goes. It has `room` characters.
    char* next() { return &text_[used_]; }
    /// Takes what has been made from next() to `end`.
    void keep(const char* end) {
        used_ = static_cast<std::size_t>(end - text_.data());
        if (used_ > text_.size() - room) flush();
    }
    void flush() { output_.write({text_.data(), std::exchange(used_, 0)}); }

private:
    Output& output_;
    std::array<char, 1 << 16> text_;
    std::size_t used_ = 0;
};

class StringOutput final : public Output {
public:
    void write(std::string_view bytes) override { text += bytes; }
    std::string text;
};

/// A file that is written whole or not at all: a hidden file beside it takes the bytes, and takes
/// its place on commit. "-", devices and pipes cannot be replaced, and are written directly.
class StagedFile {
public:
    /// Throws if the file cannot be written.
    explicit StagedFile(const std::string& path);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    /// Without a commit, leaves the old file as it was.
    ~StagedFile();

    /// Removes the hidden files that killed programs have left for this path.
    static void removeAbandoned(const std::string& path);

    int descriptor() const { return descriptor_; }
    /// The hidden file, for another program to fill.
    const std::filesystem::path& stagingPath() const { return staging_; }
    /// Throws unless the disk has room for this many bytes. `remedy` ends the message.
    void requireSpace(double bytes, std::string_view remedy) const;
    void commit();

    /// Throws an Error with this file's name and errno's cause.
    [[noreturn]] void fail() const;

private:
    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path staging_;  ///< Empty when writing directly, and after a commit.
    int descriptor_ = -1;
};

/// A StagedFile as an Output. It is gzipped if its name ends in ".gz".
class FileOutput final : public Output {
public:
    explicit FileOutput(const std::string& path);

    const StagedFile& file() const { return file_; }
    void write(std::string_view bytes) override;
    std::string plainFile() const override { return isGzipped_ ? "" : file_.stagingPath(); }
    /// Replaces the first bytes written, as the last thing before commit. Not for gzip or pipes.
    void rewriteStart(std::string_view bytes);
    void commit();

private:
    struct Close {
        void operator()(gzFile_s* stream) const;
    };

    StagedFile file_;
    bool isGzipped_;
    std::unique_ptr<gzFile_s, Close> stream_;
};

/// Whether two paths lead to one ordinary file, which need not exist yet.
bool isSameFile(const std::string& a, const std::string& b);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

}  // namespace teralife
