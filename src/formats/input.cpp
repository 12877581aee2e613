#include "formats/input.hpp"

#include <iconv.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <utility>

#include "core/error.hpp"

namespace teralife {
namespace {

constexpr unsigned chunkBytes = 1 << 18;
constexpr std::size_t longestLine = std::size_t{1} << 30;
/// Pattern text compresses by up to about 50 times; only a bomb passes both of these.
constexpr z_off_t freeExpansionBytes = z_off_t{1} << 27;
constexpr z_off_t greatestCompression = 200;

std::string fromUtf16(std::string wide) {
    std::string narrow(wide.size() / 2 * 3, '\0');
    char* from = wide.data();
    char* to = narrow.data();
    std::size_t fromLeft = wide.size();
    std::size_t toLeft = narrow.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &from, &fromLeft, &to, &toLeft);
    iconv_close(converter);
    if (fromLeft != 0) throw Error("the file starts as UTF-16 text but is not valid UTF-16");
    narrow.resize(narrow.size() - toLeft);
    return narrow;
}

}  // namespace

void Input::Close::operator()(gzFile_s* file) const {
    gzclose(file);
}

Input Input::open(const std::string& path, Progress progress) {
    Input input;
    const bool isStandardInput = path == "-";
    input.name_ = isStandardInput ? "standard input" : path;
    input.file_.reset(isStandardInput ? gzdopen(dup(STDIN_FILENO), "rb")
                                      : gzopen(path.c_str(), "rb"));
    if (!input.file_) throw Error("cannot read {}: {}", input.name_, std::strerror(errno));
    if (!isStandardInput && std::filesystem::is_regular_file(path)) {
        input.fileBytes_ = std::filesystem::file_size(path);
    }
    input.progress_ = std::move(progress);
    return input;
}

Input Input::fromBytes(std::string bytes, std::string name) {
    Input input;
    input.buffer_ = std::move(bytes);
    input.name_ = std::move(name);
    return input;
}

Input Input::detach() {
    Input detached;
    detached.name_ = name_;
    detached.file_ = std::move(file_);
    return detached;
}

void Input::restart() {
    gzrewind(file_.get());
    buffer_.clear();
    position_ = 0;
}

bool Input::readMore() {
    if (!file_) return false;
    if (!mark_) buffer_.erase(0, std::exchange(position_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + chunkBytes);
    const int count = gzread(file_.get(), &buffer_[kept], chunkBytes);
    buffer_.resize(kept + std::max(count, 0));

    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) throw Error("{}", std::strerror(errno));
    if (status != Z_OK) throw Error("the gzip data is damaged or cut short");
    const z_off_t expanded = gztell(file_.get());
    if (isText_ && gzdirect(file_.get()) == 0 && expanded > freeExpansionBytes &&
        expanded / greatestCompression > gzoffset(file_.get())) {
        throw Error("the gzip data expands more than {} times", greatestCompression);
    }
    if (progress_ && fileBytes_ != 0) {
        progress_(static_cast<double>(gzoffset(file_.get())) / static_cast<double>(fileBytes_));
    }
    return count > 0;
}

std::string_view Input::peek(std::size_t count) {
    while (unread().size() < count && readMore()) {
    }
    return unread().substr(0, count);
}

std::string_view Input::take(std::size_t count) {
    const std::string_view bytes = peek(count);
    position_ += bytes.size();
    return bytes;
}

void Input::startText() {
    isText_ = true;
    if (const std::string_view start = peek(2); start == "\xFF\xFE" || start == "\xFE\xFF") {
        buffer_ = fromUtf16(std::string(take(std::string_view::npos)));
        position_ = 0;
    }
    while (peek(3) == "\xEF\xBB\xBF") take(3);
}

std::optional<std::string_view> Input::nextLine() {
    std::size_t length = 0;
    unsigned char allBytes = 0;
    while (peek(length + 1).size() > length) {
        const std::string_view text = unread();
        for (; length < text.size() && text[length] != '\n' && text[length] != '\r'; ++length) {
            allBytes |= static_cast<unsigned char>(text[length]);
        }
        if (length < text.size()) break;
        if (length > longestLine) throw Error("a line is longer than 1 GiB");
    }
    const std::string_view ending = peek(length + 3).substr(length);
    if (length == 0 && ending.empty()) return std::nullopt;
    ++lineNumber_;
    // CR CR LF is what a CRLF file becomes when Windows converts it a second time.
    const std::size_t endLength = ending == "\r\r\n" ? 3 : ending.starts_with("\r\n") ? 2 : 1;
    std::string_view line = take(length + endLength).substr(0, length);
    if (line == "\x1A") return "";  // DOS's end-of-file mark.
    if (allBytes < 0x80 || line.starts_with('#') || line.starts_with('!')) return line;

    cleanedLine_.clear();
    while (!line.empty()) {
        std::size_t space = 0;
        for (const std::string_view each :
             {"\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xEF\xBB\xBF"}) {
            if (line.starts_with(each)) space = each.size();
        }
        cleanedLine_ += space != 0 ? ' ' : line.front();
        line.remove_prefix(std::max<std::size_t>(space, 1));
    }
    return cleanedLine_;
}

void Input::rewind() {
    position_ = std::exchange(mark_, std::nullopt).value_or(position_);
    lineNumber_ = 0;
}

}  // namespace teralife
