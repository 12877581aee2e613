#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace teralife::ui {

/// The inside of a dialog that picks a file to open or to write.
class FileChooser {
public:
    /// With a `defaultExtension`, the file is to be written; it is added to a name that has none.
    FileChooser(const std::filesystem::path& start, std::string defaultExtension);

    /// Returns the absolute path once the user has settled on one.
    std::optional<std::string> draw(const char* verb);

private:
    struct Entry {
        std::string name;
        bool isFolder;
    };

    void enter(const std::filesystem::path& folder);
    std::optional<std::string> submit();

    std::string extension_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::string problem_;
    std::filesystem::path replacing_;  ///< The existing file that the user has been warned about.
    bool wantsFocus_ = true;
};

}  // namespace teralife::ui
