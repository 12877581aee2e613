#include "ui/side_panel.hpp"

#include <cmath>

#include "bench/contestant.hpp"
#include "core/text.hpp"
#include "formats/built_in.hpp"
#include "ui/bars.hpp"
#include "ui/overlays.hpp"

namespace teralife::ui {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 12> rulePresets{{
    {"Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Day & Night", "B3678/S34678"},
    {"Seeds", "B2/S"},
    {"Life without Death", "B3/S012345678"},
    {"Maze", "B3/S12345"},
    {"Diamoeba", "B35678/S5678"},
    {"Anneal", "B4678/S35678"},
    {"Replicator", "B1357/S1357"},
    {"2x2", "B36/S125"},
    {"Just Friends", "B2-a/S12"},
    {"Hexagonal Life", "B2/S34H"},
}};

std::string describe(const BuiltIn& pattern) {
    using enum BuiltIn::Kind;
    switch (pattern.kind) {
        case stillLife: return "still life";
        case oscillator: return fmt::format("oscillator, period {}", pattern.generations);
        case spaceship: return fmt::format("spaceship, period {}", pattern.generations);
        case gun: return fmt::format("gun, period {}", pattern.generations);
        case methuselah: break;
    }
    return fmt::format("methuselah, lasts {}", withCommas(pattern.generations));
}

/// Times every engine on a soup of about the board's size, which leaves the board itself alone.
void measureEngines(Stage& stage, const Progress& progress) {
    constexpr Coord largestSide = 4096;
    constexpr double secondsEach = 0.1;
    constexpr std::uint64_t mostGenerations = 480;
    World world = stage.session->engine().world();
    world.bounds = world.bounds.clipped(Rect::centred({largestSide, largestSide}));
    if (world.isPlane()) world.edges = Edges::dead;
    EngineFactory& factory = stage.session->factory();
    const std::vector<std::string> names = EngineFactory::names();
    for (std::size_t i = 0; i < names.size(); ++i) {
        progress(static_cast<double>(i) / static_cast<double>(names.size()));
        try {
            const auto contestant =
                bench::makeContestant(names[i], world, factory, factory.threads());
            std::uint64_t generations = contestant->stride();
            contestant->time(generations);  // The first run also compiles shaders and maps memory.
            double seconds = contestant->time(generations);
            while (seconds < secondsEach && generations < mostGenerations)
                seconds = contestant->time(generations *= 2);
            stage.cellsPerSecond[names[i]] =
                world.bounds.size().area() * static_cast<double>(generations) / seconds;
        } catch (const Error&) {
            stage.cellsPerSecond.erase(names[i]);  // It does not run here.
        }
    }
}

bool section(const char* title, bool startsOpen = true) {
    return ImGui::CollapsingHeader(title, startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

}  // namespace

SidePanel::SidePanel(Gui& gui, Workspace& workspace, BoardRenderer& renderer)
    : gui_(gui), workspace_(workspace), renderer_(renderer) {
    for (const BuiltIn& builtIn : builtInPatterns()) {
        const SharedCells cells = builtIn.pattern().cells;
        thumbnails_.push_back(toBoard(*cells, cells->census().box));
    }
}

void SidePanel::draw() {
    minimapCorner_.reset();
    if (!workspace_.showsSidePanel) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    gui_.beginPanel("side", {screen.x - width() + 1, barHeight() - 2},
                    {width(), screen.y - 2 * barHeight() + 4});
    ImGui::PopStyleVar();
    if (section("Map")) drawMinimap();
    if (section("Rule")) drawRule();
    if (section("Population")) drawPopulation();
    if (section("Engines", false)) drawEngines();
    if (section("Patterns")) drawPatterns();
    ImGui::End();
}

SampleGrid SidePanel::minimapSamples() const {
    return minimapCorner_ ? minimapCamera_.samplesFor(workspace_.bounds()) : SampleGrid{};
}

void SidePanel::drawMinimap() {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, em(8)};
    const ImVec2 high{low.x + size.x, low.y + size.y};
    ImGui::InvisibleButton("minimap", size);
    const glm::dvec2 corner = gui_.toPixels(low);
    minimapCamera_.resize(gui_.toPixels(size));
    minimapCamera_.fit(workspace_.mappedRegion(), minimapCamera_.viewport() - 6.0);
    if (ImGui::IsItemActive())
        workspace_.centreOn(minimapCamera_.cellAt(gui_.toPixels(ImGui::GetMousePos()) - corner));
    // The renderer cannot clip to the panel, so a map that has scrolled partly away is left out.
    if (low.y < ImGui::GetWindowPos().y ||
        high.y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight())
        return;

    minimapCorner_ = {std::llround(corner.x),
                      std::llround(workspace_.window.pixels().y - gui_.toPixels(high).y)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCallback(
        [](const ImDrawList*, const ImDrawCmd* command) {
            SidePanel& self = *static_cast<SidePanel*>(command->UserCallbackData);
            Workspace& workspace = self.workspace_;
            self.renderer_.draw(workspace.link.minimap(), self.minimapCamera_, workspace.bounds(),
                                workspace.theme(), false, self.minimapCorner_.value_or(Point{}));
        },
        this);
    list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);

    const Rect seen = workspace_.camera.visibleCells().clipped(workspace_.mappedRegion());
    if (seen.empty() || seen == workspace_.mappedRegion()) return;
    const double pad = gui_.toPixels({em(0.1F), 0}).x;
    list.AddRect(
        gui_.toScreen(corner + minimapCamera_.pixelOf(seen.origin()) - pad),
        gui_.toScreen(corner + minimapCamera_.pixelOf({seen.right(), seen.bottom()}) + pad), accent,
        0, 0, em(0.13F));
}

void SidePanel::drawRule() {
    const auto apply = [&](const std::string& spelling) {
        try {
            const Rule rule = Rule::parse(spelling);
            workspace_.edit([rule](Session& session) { session.setRule(rule); });
            ruleText_ = rule.name();
            ruleError_.clear();
        } catch (const Error& error) {
            ruleError_ = error.what();
        }
    };
    if (const Rule& rule = workspace_.status().world.rule;
        std::exchange(shownRule_, rule) != rule) {
        ruleText_ = rule.name();
        ruleError_.clear();
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.2F));
    if (textField("##rule", ruleText_, "B3/S23") || ImGui::IsItemDeactivatedAfterEdit())
        apply(ruleText_);
    ImGui::SameLine(0, em(0.2F));
    if (ImGui::BeginCombo("##presets", nullptr,
                          ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft |
                              ImGuiComboFlags_HeightLarge)) {
        for (const auto& [name, spelling] : rulePresets) {
            if (ImGui::MenuItem(name, spelling, ruleText_ == spelling)) apply(spelling);
        }
        gui_.closePopupOnEscape();
        ImGui::EndCombo();
    }
    if (!ruleError_.empty()) errorText(ruleError_);
    faintText(workspace_.status().world.description());
}

void SidePanel::drawPopulation() const {
    const auto& trace = workspace_.status().trace;
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, em(4.5F)};
    ImGui::Dummy(size);
    if (trace.empty()) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::uint64_t peak =
        std::ranges::max(trace, {}, &PopulationTrace::Sample::population).population;
    const std::uint64_t first = trace.front().generation;
    const auto share = [](std::uint64_t part, std::uint64_t whole) {
        return static_cast<float>(part) / static_cast<float>(std::max<std::uint64_t>(whole, 1));
    };
    const float top = low.y + em(1.15F);
    const float bottom = low.y + size.y;
    std::vector<ImVec2> points;
    for (const auto [generation, population] : trace) {
        const ImVec2 point{
            low.x + size.x * share(generation - first, trace.back().generation - first),
            std::lerp(bottom, top, share(population, peak))};
        if (points.empty() ||
            std::abs(point.x - points.back().x) + std::abs(point.y - points.back().y) >= 1)
            points.push_back(point);
    }
    if (trace.size() == 1) points.emplace_back(low.x + size.x, points.front().y);
    list.AddLine({low.x, bottom}, {low.x + size.x, bottom}, ImGui::GetColorU32(ImGuiCol_Border));
    list.AddPolyline(points.data(), static_cast<int>(points.size()), accent, 0, em(0.1F));
    list.AddText(low, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 fmt::format("Peak {}", withCommas(peak)).c_str());
}

void SidePanel::drawEngines() {
    const Status& status = workspace_.status();
    double fastest = 1;
    for (const auto& [name, rate] : status.cellsPerSecond) fastest = std::max(fastest, rate);
    std::vector<std::string> names = EngineFactory::names();
    names.insert(names.begin(), "auto");
    for (const std::string& name : names) {
        ImGui::BeginDisabled(name == "hashlife" && !status.world.isPlane());
        const bool chosen = ImGui::RadioButton(name.c_str(), status.engineAskedFor == name);
        ImGui::EndDisabled();
        if (chosen) {
            workspace_.link.postTask("Switching to " + name, [name](Stage& stage, const Progress&) {
                stage.session->switchEngine(name);
            });
        }
        const auto rate = status.cellsPerSecond.find(name);
        if (rate == status.cellsPerSecond.end()) continue;
        ImGui::SameLine(em(8.6F));
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, withAlpha(accent, 130));
        ImGui::ProgressBar(static_cast<float>(rate->second / fastest), {-1, 0}, "");
        ImGui::PopStyleColor();
        const ImVec2 bar = ImGui::GetItemRectMin();
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        ImGui::GetWindowDrawList()->AddText({bar.x + padding.x, bar.y + padding.y},
                                            ImGui::GetColorU32(ImGuiCol_Text),
                                            (withPrefix(rate->second) + " cells/s").c_str());
    }
    if (ImGui::Button("Measure all", {-1, 0}))
        workspace_.link.postTask("Measuring the engines", measureEngines);
    ImGui::PushTextWrapPos();
    faintText(status.device);
    ImGui::PopTextWrapPos();
}

void SidePanel::drawPatterns() {
    ImGui::SetNextItemWidth(-1);
    const bool entered = textField("##search", search_, "Search");
    ImGui::BeginChild("patterns", {0, std::max(ImGui::GetContentRegionAvail().y, em(10))});
    const float row = em(2.3F);
    bool takesFirst = entered;
    for (std::size_t i = 0; i < thumbnails_.size(); ++i) {
        const BuiltIn& pattern = builtInPatterns()[i];
        const std::string name(pattern.name);
        const std::string description = describe(pattern);
        if (fmt::format("{} {}", name, description).find(lowered(trimmed(search_))) ==
            std::string::npos)
            continue;

        const ImVec2 corner = ImGui::GetCursorScreenPos();
        if (ImGui::Selectable(("##" + name).c_str(), false, 0, {0, row}) ||
            std::exchange(takesFirst, false)) {
            workspace_.startPasting(pattern.pattern());
        }
        if (!ImGui::IsItemVisible()) continue;
        const auto across = static_cast<float>(thumbnails_[i].width());
        const auto down = static_cast<float>(thumbnails_[i].height());
        const float cell = std::max(1.0F, std::floor(row / std::max({across, down, 5.0F})));
        const ImVec2 low{std::round(corner.x + (em(2.6F) - across * cell) / 2),
                         std::round(corner.y + (row - down * cell) / 2)};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        drawCells(list, thumbnails_[i], low, {low.x + across * cell, low.y + down * cell},
                  ImGui::GetColorU32(ImGuiCol_Text));
        list.AddText({corner.x + em(3.2F), corner.y + em(0.1F)}, ImGui::GetColorU32(ImGuiCol_Text),
                     name.c_str());
        list.AddText({corner.x + em(3.2F), corner.y + em(1.2F)},
                     ImGui::GetColorU32(ImGuiCol_TextDisabled), description.c_str());
    }
    ImGui::EndChild();
}

}  // namespace teralife::ui
