#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cstring>
#include <random>

#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "formats/output.hpp"

namespace teralife {

namespace fs = std::filesystem;

namespace {

fs::path behindLinks(const std::string& path) {
    fs::path target = fs::absolute(path);
    while (fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
    return target;
}

std::string stagingPrefix(const fs::path& target) {
    return fmt::format(".teralife-{:x}-", fs::hash_value(target.filename()));
}

}  // namespace

bool isSameFile(const std::string& a, const std::string& b) {
    std::error_code failure;
    if (a.empty() || b.empty() || a == "-" || b == "-" || fs::is_other(a, failure)) return false;
    const fs::path first = fs::weakly_canonical(fs::absolute(a), failure);
    return !failure && first == fs::weakly_canonical(fs::absolute(b), failure);
}

std::string extensionOf(const fs::path& path) {
    return lowered(path.extension().string());
}

StagedFile::StagedFile(const std::string& path) : name_(path) {
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) fail();
    if (path == "-") {
        descriptor_ = dup(STDOUT_FILENO);
    } else if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        // A rename would replace a read-only file, and a link rather than what it points to.
        if (exists && access(path.c_str(), W_OK) != 0) fail();
        target_ = behindLinks(path);
        const fs::path staging =
            target_.parent_path() /
            fmt::format("{}{:08x}.part", stagingPrefix(target_), std::random_device()());
        descriptor_ = open(staging.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) fail();
        staging_ = staging;
        // The lock shows that its writer is alive. A shared one does not stop others that help it
        // write.
        flock(descriptor_, LOCK_SH);
        if (exists) fchmod(descriptor_, old.st_mode & 0777);
    }
    if (descriptor_ < 0) fail();
}

void StagedFile::removeAbandoned(const std::string& path) {
    const fs::path target = behindLinks(path);
    std::error_code ignored;
    for (const fs::path& file : fs::directory_iterator(target.parent_path(), ignored)) {
        if (file.filename().string().starts_with(stagingPrefix(target)) &&
            FileLock::tryToTake(file))
            fs::remove(file, ignored);
    }
}

StagedFile::~StagedFile() {
    close(descriptor_);
    if (!staging_.empty()) unlink(staging_.c_str());
}

void StagedFile::fail() const {
    throw Error("cannot write {}: {}", name_ == "-" ? "standard output" : name_,
                std::strerror(errno));
}

void StagedFile::requireSpace(double bytes, std::string_view remedy) const {
    if (staging_.empty()) return;
    if (const auto free = static_cast<double>(fs::space(staging_).available); bytes > free) {
        throw Error("{} needs {}B and the disk has {}B free; {}", name_, withPrefix(bytes),
                    withPrefix(free), remedy);
    }
}

void StagedFile::commit() {
    if (staging_.empty()) return;
    // Without the sync, a power cut could leave the new name on an empty file.
    if (fsync(descriptor_) != 0 || rename(staging_.c_str(), target_.c_str()) != 0) fail();
    staging_.clear();
    // And without this one, the old name. Some file systems cannot sync a folder, and need not.
    const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    fsync(folder);
    close(folder);
}

void FileOutput::Close::operator()(gzFile_s* stream) const {
    gzclose(stream);
}

FileOutput::FileOutput(const std::string& path)
    : file_(path),
      isGzipped_(extensionOf(path) == ".gz"),
      // "T" makes zlib a plain buffered writer. On cells, level 4 is five times as quick as the
      // usual 6, for a few per cent more bytes.
      stream_(gzdopen(fcntl(file_.descriptor(), F_DUPFD_CLOEXEC, 0), isGzipped_ ? "wb4" : "wbT")) {
    if (!stream_) file_.fail();
    gzbuffer(stream_.get(), 1 << 17);
}

void FileOutput::write(std::string_view bytes) {
    if (gzfwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) file_.fail();
}

void FileOutput::rewriteStart(std::string_view bytes) {
    if (gzflush(stream_.get(), Z_SYNC_FLUSH) != Z_OK ||
        pwrite(file_.descriptor(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
        file_.fail();
    }
}

void FileOutput::commit() {
    if (gzclose(stream_.release()) != Z_OK) file_.fail();
    file_.commit();
}

}  // namespace teralife
