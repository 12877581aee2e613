#include "bench/textbook_engine.hpp"

#include "core/error.hpp"

namespace teralife {

TextbookEngine::TextbookEngine(Size size, const std::shared_ptr<gpu::Device>& device)
    : Engine({Rect::centred(size), Edges::dead, {}}),
      runner_(device, device->driver().hasCompute ? gl::Stage::compute : gl::Stage::fragment) {
    if (std::max(size.width, size.height) > device->driver().maxTextureSize) {
        throw Error("a {} board does not fit in one texture", toString(size));
    }
    current_ = {size, gl::Format::byte};
    next_ = {size, gl::Format::byte};
    device->canvas().clear(current_);
}

std::uint64_t TextbookEngine::step(std::uint64_t generations) {
    gl::Program& program = runner_.program("step/textbook.glsl");
    for (std::uint64_t done = 0; done < generations; ++done) {
        program.use().set("boardSize", current_.size()).setSource("cells", current_);
        runner_.run(program, next_.rect(), next_, {});
        std::swap(current_, next_);
        glFlush();
    }
    return generations;
}

Board TextbookEngine::read(const Rect& region) const {
    const auto [width, height] = current_.size();
    std::vector<std::uint8_t> bytes(width * height);
    runner_.device().canvas().download(current_, current_.rect(), bytes.data());
    Board whole(current_.size());
    for (Coord y = 0; y < height; ++y) {
        for (Coord x = 0; x < width; ++x)
            whole.row(y)[x >> 6] |= std::uint64_t{bytes[y * width + x]} << (x & 63);
    }
    return whole.cropped(region.moved(-world().bounds.origin()));
}

void TextbookEngine::scan(const Rect& region, const BandVisitor& visitor) const {
    visitor(region.y, read(region));
}

void TextbookEngine::upload(const Board& whole) {
    std::vector<std::uint8_t> bytes(whole.width() * whole.height());
    for (Coord y = 0; y < whole.height(); ++y) {
        cellsToBytes(whole.row(y), std::span(bytes).subspan(y * whole.width(), whole.width()));
    }
    current_.upload(current_.rect(), bytes.data());
}

void TextbookEngine::write(Point at, const Board& cells, Blend blend) {
    Board whole = read(world().bounds);
    whole.blit(cells, at - world().bounds.origin(), blend);
    upload(whole);
}

void TextbookEngine::fill(const Soup& soup) {
    upload(soup.cells(current_.rect()));
}

}  // namespace teralife
