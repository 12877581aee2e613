#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/cell_source.hpp"

struct gzFile_s;

namespace teralife {

/// A stream of bytes or of lines, from memory or from a file that may be gzipped.
/// Views that it returns are valid until the next call.
class Input {
public:
    /// "-" is standard input.
    static Input open(const std::string& path, Progress progress = {});
    static Input fromBytes(std::string bytes, std::string name);

    const std::string& name() const { return name_; }
    bool canRestart() const { return fileBytes_ != 0; }
    /// Takes over the open file, which stays the same even if another has since taken its name.
    Input detach();
    /// Back to the first byte.
    void restart();

    /// Fewer than `count` bytes only at the end.
    std::string_view peek(std::size_t count);
    std::string_view take(std::size_t count);

    /// Drops a byte-order mark, and turns UTF-16 into UTF-8.
    void startText();
    /// Without its end, which is LF, CRLF or CR. Invisible Unicode spaces, which come with text
    /// copied from web pages, become plain ones outside comments.
    std::optional<std::string_view> nextLine();
    /// Of the line last returned; 0 before the first.
    std::uint64_t lineNumber() const { return lineNumber_; }

    /// Keeps all that is read from here on, until rewind goes back to it.
    void mark() { mark_ = position_; }
    void rewind();

private:
    struct Close {
        void operator()(gzFile_s* file) const;
    };

    /// Returns false at the end of the file.
    bool readMore();
    std::string_view unread() const { return std::string_view(buffer_).substr(position_); }

    std::string name_;
    std::unique_ptr<gzFile_s, Close> file_;
    Progress progress_;
    std::uintmax_t fileBytes_ = 0;  ///< 0 unless it is a regular file.
    bool isText_ = false;
    std::string buffer_;
    std::string cleanedLine_;
    std::size_t position_ = 0;
    std::optional<std::size_t> mark_;
    std::uint64_t lineNumber_ = 0;
};

}  // namespace teralife
