#pragma once

#include "render/board_renderer.hpp"
#include "ui/gui.hpp"
#include "ui/workspace.hpp"

namespace teralife::ui {

/// The minimap, the rule, the population, the engines and the built-in patterns.
class SidePanel {
public:
    static float width() { return em(17); }

    SidePanel(Gui& gui, Workspace& workspace, BoardRenderer& renderer);

    void draw();
    /// What the minimap needs; empty while it is not shown.
    SampleGrid minimapSamples() const;

private:
    void drawMinimap();
    void drawRule();
    void drawPopulation() const;
    void drawEngines();
    void drawPatterns();

    Gui& gui_;
    Workspace& workspace_;
    BoardRenderer& renderer_;
    Camera minimapCamera_;
    std::optional<Point> minimapCorner_;
    Rule shownRule_;
    std::string ruleText_ = shownRule_.name();
    std::string ruleError_;
    std::string search_;
    std::vector<Board> thumbnails_;
};

}  // namespace teralife::ui
