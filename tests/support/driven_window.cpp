#include "support/driven_window.hpp"

#include <thread>

#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "formats/codecs.hpp"
#include "render/theme.hpp"

namespace teralife::test {

bool eventually(const std::function<bool()>& condition) {
    constexpr double patience = 15;
    for (const Stopwatch watch; watch.seconds() < patience;
         std::this_thread::sleep_for(std::chrono::milliseconds(30))) {
        if (condition()) return true;
    }
    return false;
}

DrivenWindow::DrivenWindow(const TemporaryFolder& folder, const std::string& command)
    : folder_(folder),
      process_({"bash", "-c",
                R"(PATH="$(dirname "$1"):$PATH"; cd "$2"; XDG_STATE_HOME="$2" exec env )" + command,
                "bash", TERALIFE_PROGRAM, folder / ""}) {
    const bool appeared = eventually([&] {
        id_ = trimmed(shell(folder, "xdotool search --onlyvisible --name Teralife").out);
        return !id_.empty() && picture().at({5, 5}) > 0;
    });
    if (!appeared) throw Error("no window appeared");
    send("windowfocus " + id_ + " mousemove --window " + id_ + " 5 300");
}

void DrivenWindow::send(const std::string& commands) const {
    std::string line = "xdotool";
    for (std::string_view rest = commands; !rest.empty();) {
        const std::string_view word = takeWord(rest);
        if (word.starts_with('@')) {
            const Point pixel = pixelOf(parsePoint(word.substr(1)).value_or(Point{}));
            line += fmt::format(" mousemove -- {} {}", std::max<Coord>(pixel.x, 0),
                                std::max<Coord>(pixel.y, 0));
        } else {
            line += fmt::format(" {}", word == "WINDOW" ? id_ : word);
        }
    }
    const Outcome outcome = shell(folder_, line);
    EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
}

void DrivenWindow::type(const std::string& text) const {
    EXPECT_EQ(shell(folder_,
                    fmt::format("sleep 0.5; xdotool type '{}'; xdotool key Return; sleep 1", text))
                  .status,
              0);
}

DrivenWindow::Picture DrivenWindow::picture() const {
    std::istringstream file(
        shell(folder_, fmt::format("import -silent -window {} -depth 8 ppm:-", id_)).out);
    Picture result;
    std::string skipped;
    file >> skipped >> result.size.width >> result.size.height >> skipped;
    result.rgb.resize(std::max<Coord>(3 * result.size.width * result.size.height, 1 << 16));
    file.ignore().read(result.rgb.data(), std::ssize(result.rgb));
    return result;
}

std::string DrivenWindow::title() const {
    return std::string(trimmed(shell(folder_, "xdotool getwindowname " + id_).out));
}

void DrivenWindow::findBoard(const Rect& bounds) {
    const Picture shown = picture();
    const Point middle = Rect::at({}, shown.size).centre();
    const auto lastInside = [&](Point step) {
        Point pixel = middle;
        while (Rect::at({}, shown.size).contains(pixel + step) &&
               shown.at(pixel + step) != themes[0].edge[0])
            pixel = pixel + step;
        return pixel;
    };
    bounds_ = bounds;
    board_ = Rect::spanning({lastInside({-1, 0}).x, lastInside({0, -1}).y},
                            {lastInside({1, 0}).x, lastInside({0, 1}).y});
}

Point DrivenWindow::pixelOf(Point cell) const {
    const Point place = cell - bounds_.origin();
    return board_.origin() + Point{(2 * place.x + 1) * board_.width / (2 * bounds_.width),
                                   (2 * place.y + 1) * board_.height / (2 * bounds_.height)};
}

Board DrivenWindow::shownCells() const {
    const Picture shown = picture();
    Board cells(bounds_.size());
    forEachPiece(bounds_, {1, 1}, [&](const Rect& cell) {
        cells.set(cell.x - bounds_.x, cell.y - bounds_.y, shown.at(pixelOf(cell.origin())) == 0);
    });
    return cells;
}

void DrivenWindow::quit() {
    send("key Escape");
    ASSERT_TRUE(eventually([&] {
        return shell(folder_, "xdotool search --onlyvisible --name Teralife").out.empty();
    }));
    const auto [succeeded, output] = wait();
    EXPECT_TRUE(succeeded) << output;
}

}  // namespace teralife::test
