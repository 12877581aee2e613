#pragma once

#include "ui/actions.hpp"
#include "ui/file_chooser.hpp"
#include "ui/gui.hpp"

namespace teralife::ui {

/// Shows whichever dialog Workspace::dialog names.
class Dialogs {
public:
    Dialogs(Workspace& workspace, Document& document, const std::vector<Action>& actions)
        : workspace_(workspace), document_(document), actions_(actions) {}

    void draw();

private:
    void prepare();
    // Each returns whether it is done, and may throw an Error for the dialog to show.
    bool drawNewBoard();
    bool drawGoTo();
    bool drawChooser();
    bool drawHelp() const;

    Workspace& workspace_;
    Document& document_;
    const std::vector<Action>& actions_;
    Dialog shown_ = Dialog::none;
    std::string problem_;
    bool wantsFocus_ = false;

    std::optional<FileChooser> chooser_;
    std::string size_;
    std::string seed_;
    float density_ = 50;
    Edges edges_ = Edges::dead;
    std::string generation_;
};

}  // namespace teralife::ui
