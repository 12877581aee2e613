#include "engines/gpu/slabs.hpp"

#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"

namespace teralife::gpu {
namespace {

/// 2^30 cells: one dispatch steps a slab, and must end long before a driver's watchdog fires.
constexpr Coord mostSlabTexels = Coord{1} << 23;
/// The shaders count rows in 16 bits, and multiply them by strips in 32.
constexpr Coord longestSide = 16384;

void requireVideoMemory(const gl::Driver& driver, double bytes, const std::string& what) {
    const std::optional<double> free = driver.freeVideoMemory();
    if (free && bytes > *free) {
        throw Error("{} needs {}B of video memory, and {}B is free", what, withPrefix(bytes),
                    withPrefix(*free));
    }
    // One that reports none is likely to be integrated, and to use the machine's.
    if (!free) requireMemory(bytes, what);
}

}  // namespace

gl::Program& Slab::bind(gl::Program& program) const {
    return program.setSource("slab", current)
        .set("slabSize", cells.size())
        .set("slabBorder", border);
}

Slabs::Slabs(const TexelRunner& runner, const World& world, Coord textureLimit)
    : edges_(world.edges) {
    const Device& device = runner.device();
    const Rect board = Rect::at({}, world.bounds.size());
    const Size texels = board.inBlocks(texelCells).size();
    const Coord limit = std::min({textureLimit, device.driver().maxTextureSize, longestSide});

    // The steppers wrap a lone slab's rows themselves, and its columns if they are whole texels.
    const bool raggedTorus = edges_ == Edges::wrap && board.width % texelCells.width != 0;
    border_.x = raggedTorus || texels.width > limit ? 1 : 0;
    grid_.width = ceilDiv(texels.width, limit - 2 * border_.x);
    const Coord mostRows = std::min(limit, mostSlabTexels / ceilDiv(texels.width, grid_.width));
    border_.y = texels.height > mostRows ? seamCells : 0;
    grid_.height = ceilDiv(texels.height, mostRows - 2 * border_.y);

    const Size stored{texels.width + 2 * border_.x * grid_.width,
                      texels.height + 2 * border_.y * grid_.height};
    requireVideoMemory(device.driver(), stored.area() * 2 * texelCells.width / 8,
                       "a " + toString(board.size()) + " board");

    // Equal shares, so that no slab is smaller than a seam.
    const auto cornerOf = [&](Point place) {
        return Point{texels.width * place.x / grid_.width, texels.height * place.y / grid_.height};
    };
    forEachPiece(Rect::at({}, grid_), {1, 1}, [&](const Rect& place) {
        const Rect own = Rect::spanning(cornerOf(place.origin()),
                                        cornerOf(place.origin() + Point{1, 1}) - Point{1, 1});
        const Size size{own.width + 2 * border_.x, own.height + 2 * border_.y};
        Slab slab{place.origin(),
                  own.scaled(texelCells).clipped(board),
                  border_,
                  {size, gl::Format::fourWords},
                  {size, gl::Format::fourWords}};
        runner.clear(slab.current);
        runner.clear(slab.next);
        slabs_.push_back(std::move(slab));
    });
}

const Slab* Slabs::neighbourOf(const Slab& slab, Point step) const {
    const Point place = slab.place + step;
    if (edges_ == Edges::dead && !Rect::at({}, grid_).contains(place)) return nullptr;
    return &slabs_[floorMod(place.y, grid_.height) * grid_.width + floorMod(place.x, grid_.width)];
}

gl::Program& Slabs::bindForStepping(const Slab& slab, gl::Program& program) const {
    constexpr Coord far = Coord{1} << 24;
    const auto reach = [&](Point step) { return neighbourOf(slab, step) != nullptr ? far : 0; };
    const Rect live = Rect::spanning(
        {-reach({-1, 0}), -reach({0, -1})},
        {slab.cells.width - 1 + reach({1, 0}), slab.cells.height - 1 + reach({0, 1})});
    return slab.bind(program)
        .set("liveRect", live)
        .setFlag("wrapsColumns", edges_ == Edges::wrap && border_.x == 0)
        .setFlag("wrapsRows", edges_ == Edges::wrap && border_.y == 0);
}

void Slabs::refreshSeams(TexelRunner& runner) {
    const auto joinSide = [&](Slab& slab, Coord side) {
        const Slab* other = neighbourOf(slab, {side, 0});
        if (other == nullptr) return;
        const Rect seam{side < 0 ? -seamCells : slab.cells.width, 0, seamCells, slab.cells.height};
        gl::Program& program =
            runner.program("board/seam.glsl", fmt::format("#define SEAM_CELLS {}\n", seamCells));
        slab.bind(program)
            .set("neighbour", other->current)
            .set("neighbourWidth", other->cells.width)
            .set("fromX", side < 0 ? floorMod(-seamCells, other->cells.width) : 0)
            .set("toX", seam.x);
        runner.modify(program, seam.inBlocks(texelCells), slab.current, border_);
    };
    const auto joinEnd = [&](Slab& slab, Coord end) {
        const Slab* other = neighbourOf(slab, {0, end});
        if (other == nullptr) return;
        const Rect rows{0, end < 0 ? other->cells.height : seamCells, slab.current.size().width,
                        seamCells};
        runner.copy(other->current, rows, slab.current,
                    {0, end < 0 ? 0 : seamCells + slab.cells.height});
    };
    // Sides first: the rows that are copied next then bring the corners with them.
    for (Slab& slab : slabs_) {
        if (border_.x == 0) break;
        joinSide(slab, -1);
        joinSide(slab, 1);
    }
    for (Slab& slab : slabs_) {
        if (border_.y == 0) break;
        joinEnd(slab, -1);
        joinEnd(slab, 1);
    }
}

void Slabs::flip() {
    for (Slab& slab : slabs_) std::swap(slab.current, slab.next);
}

}  // namespace teralife::gpu
