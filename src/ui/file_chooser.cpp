#include "ui/file_chooser.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/text.hpp"
#include "ui/gui.hpp"

namespace teralife::ui {

namespace fs = std::filesystem;

FileChooser::FileChooser(const fs::path& start, std::string defaultExtension)
    : extension_(std::move(defaultExtension)) {
    enter(start.parent_path());
    if (!extension_.empty()) name_ = start.stem().string() + extension_;
}

void FileChooser::enter(const fs::path& folder) {
    std::error_code failure;
    folder_ = fs::weakly_canonical(folder, failure);
    entries_.clear();
    for (fs::directory_iterator entry(folder_, failure); entry != fs::directory_iterator();
         entry.increment(failure)) {
        std::error_code ignored;
        const std::string name = entry->path().filename().string();
        if (!name.starts_with('.')) entries_.push_back({name, entry->is_directory(ignored)});
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::pair(!entry.isFolder, lowered(entry.name));
    });
    if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {"..", true});
    problem_ = failure ? failure.message() : "";
}

std::optional<std::string> FileChooser::submit() {
    wantsFocus_ = true;
    const char* home = std::getenv("HOME");
    fs::path path = name_.starts_with("~/") && home != nullptr ? fs::path(home) / name_.substr(2)
                                                               : folder_ / name_;
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        enter(path);
        name_.clear();
        return std::nullopt;
    }
    const bool writes = !extension_.empty();
    if (writes && !path.has_extension()) path += extension_;
    const bool exists = fs::exists(path, ignored);
    if (!writes && !exists) {
        problem_ = "There is no such file.";
    } else if (writes && exists && std::exchange(replacing_, path) != path) {
        problem_ = path.filename().string() + " exists. Confirm again to replace it.";
    } else {
        return path.string();
    }
    return std::nullopt;
}

std::optional<std::string> FileChooser::draw(const char* verb) {
    bool submitted = false;
    std::optional<fs::path> opened;
    const float width = em(34);
    ImGui::PushTextWrapPos(width);
    faintText(folder_.string());
    ImGui::PopTextWrapPos();
    ImGui::BeginChild("files", {width, std::min(em(18), ImGui::GetIO().DisplaySize.y / 2)}, true);
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(entries_.size()));
    while (visible.Step()) {
        for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
            const auto& [name, isFolder] = entries_[i];
            ImGui::PushID(i);
            if (ImGui::Selectable(
                    "##entry", name == name_,
                    ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
                if (isFolder) opened = folder_ / name;
                if (!isFolder) name_ = name;
                submitted = !isFolder && ImGui::IsMouseDoubleClicked(0);
            }
            ImGui::PopID();
            // Not as the label, where "##" in a name would mean something.
            ImGui::SameLine(0, 0);
            text(isFolder ? name + "/" : name);
        }
    }
    if (opened) ImGui::SetScrollY(0);
    ImGui::EndChild();
    if (opened) enter(*opened);

    if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width);
    submitted = textField("##name", name_, "A name or a path") || submitted;
    if (!problem_.empty()) errorText(problem_);
    submitted = ImGui::Button(verb, {em(6), 0}) || submitted;
    return submitted ? submit() : std::nullopt;
}

}  // namespace teralife::ui
