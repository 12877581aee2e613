#pragma once

#include <functional>
#include <vector>

#include "ui/document.hpp"

namespace teralife::ui {

/// Something that the user can ask for. One table of these makes the menus, the keys and the help.
struct Action {
    const char* menu;
    const char* label;
    /// As shown, such as "Ctrl+Shift+Z", "Enter" or "+". Empty if it has none.
    std::string_view shortcut;
    std::function<void()> run;
    std::function<bool()> isEnabled = [] { return true; };
    /// For the menu alone: the status may be a frame old, and must not hold back a key.
    std::function<bool()> looksEnabled = [] { return true; };
    std::function<bool()> isChecked = [] { return false; };
    bool startsGroup = false;
};

std::vector<Action> makeActions(Workspace& workspace, Document& document);

/// The shortcut that an event spells; empty if it spells none.
std::string shortcutOf(const Event& event);

}  // namespace teralife::ui
