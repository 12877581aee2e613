#include "core/pattern.hpp"

namespace teralife {

void Pattern::placeOn(Size board) {
    if (!looseFrame) return;
    const Rect onBoard = Rect::centred(board);
    const Rect frame = Rect::centred(*looseFrame);
    const Rect box = cells->census().box;
    Point offset = !frame.empty() && onBoard.contains(frame) ? frame.origin() : onBoard.origin();
    // Where Golly would crop the pattern because its header is wrong, the cells decide.
    if (!onBoard.contains(box.moved(offset))) {
        offset = Rect::centred(box.size()).origin() - box.origin();
    }
    cells = moved(cells, offset);
    looseFrame.reset();
}

}  // namespace teralife
