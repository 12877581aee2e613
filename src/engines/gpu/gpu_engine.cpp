#include "engines/gpu/gpu_engine.hpp"

#include <fmt/core.h>

#include <bit>

namespace teralife::gpu {
namespace {

/// The most that crosses to or from the host at once: 4 MiB.
constexpr Size transferCells{Coord{1} << 16, 512};

}  // namespace

GpuEngine::GpuEngine(const World& world, const std::shared_ptr<Device>& device,
                     const Options& options)
    : Engine(world),
      variant_(options.variant),
      runner_(device, variant_.stage()),
      slabs_(*device, world, options.textureLimit),
      stepper_(variant_.method == Method::fragment
                   ? makeFragmentStepper(runner_, slabs_, world.rule)
                   : makeComputeStepper(*device, slabs_, world.rule, variant_, options.skipStill)) {
}

std::string GpuEngine::name() const {
    return variant_.method == Method::fragment ? "gpu-fragment" : "gpu";
}

std::string GpuEngine::device() const {
    return runner_.device().driver().renderer;
}

void GpuEngine::finish() {
    glFinish();
}

std::uint64_t GpuEngine::step(std::uint64_t generations) {
    // Windows resets a card that one batch keeps busy for two seconds. This is a tenth of a second
    // on a slow one.
    constexpr double cellsPerBatch = 4e9;
    double queuedCells = 0;
    for (std::uint64_t done = 0; done < generations;) {
        slabs_.refreshSeams(runner_);
        const std::uint64_t taken = stepper_->pass(generation() + done, generations - done);
        slabs_.flip();
        done += taken;
        queuedCells += world().bounds.size().area() * static_cast<double>(taken);
        if (queuedCells >= cellsPerBatch) {
            glFlush();
            queuedCells = 0;
        }
    }
    return generations;
}

void GpuEngine::forEachPieceOf(const Rect& region, Size most,
                               const std::function<void(Slab&, const Rect&)>& visitor) const {
    for (Slab& slab : slabs_) {
        const Rect inSlab = region.moved(-originOf(slab)).clipped(Rect::at({}, slab.cells.size()));
        forEachPiece(inSlab, most, [&](const Rect& piece) { visitor(slab, piece); });
    }
}

Board GpuEngine::read(const Rect& region) const {
    Board board(region.size());
    forEachPieceOf(region, transferCells, [&](const Slab& slab, const Rect& piece) {
        const Rect texels = piece.inBlocks(texelCells);
        const Rect cells = texels.scaled(texelCells);
        Board plain(cells.size());
        runner_.device().canvas().download(
            runner_.runToScratch(slab.bind(runner_.program("board/read.glsl")), texels),
            Rect::at({}, texels.size()), plain.words().data());
        board.blit(plain, originOf(slab) + cells.origin() - region.origin(), Blend::paint);
    });
    return board;
}

void GpuEngine::write(Point at, const Board& cells, Blend blend) {
    forEachPieceOf(Rect::at(at, cells.size()), transferCells, [&](Slab& slab, const Rect& piece) {
        const Rect texels = piece.inBlocks(texelCells);
        const Board aligned = cells.cropped(texels.scaled(texelCells).moved(originOf(slab) - at));
        gl::Texture plain(texels.size(), gl::Format::fourWords);
        plain.upload(plain.rect(), aligned.words().data());
        gl::Program& program = slab.bind(runner_.program("board/write.glsl"))
                                   .set("plainCells", plain)
                                   .set("written", piece)
                                   .setFlag("writesDead", blend == Blend::replace)
                                   .setFlag("erases", blend == Blend::erase);
        runner_.modify(program, texels, slab.current, slab.border);
        stepper_->wake(piece.moved(slab.cells.origin()));
    });
}

void GpuEngine::fill(const Soup& soup) {
    for (Slab& slab : slabs_) {
        gl::Program& program = runner_.program("board/fill.glsl")
                                   .set("slabSize", slab.cells.size())
                                   .set("slabOrigin", slab.cells.origin() + Point{0, soup.firstRow})
                                   .set("soupSeedLow", soup.seedLow())
                                   .set("soupSeedHigh", soup.seedHigh())
                                   .set("soupThreshold", soup.threshold());
        runner_.run(program, slab.texels(), slab.current, slab.border);
        stepper_->wake(slab.cells);
        glFlush();
    }
}

Census GpuEngine::census() const {
    constexpr Size firstBlock{1, 64};
    constexpr Size secondBlock{16, 16};
    Census census;
    for (const Slab& slab : slabs_) {
        const Rect parts = slab.texels().inBlocks(firstBlock);
        const Rect merged = parts.inBlocks(secondBlock);
        gl::Texture totals(merged.size(), gl::Format::fourWords);
        const gl::Texture& partial = runner_.runToScratch(
            slab.bind(runner_.program("board/census.glsl")).set("block", firstBlock), parts);
        runner_.run(runner_.program("board/census.glsl", "#define MERGE\n")
                        .set("parts", partial)
                        .set("partCount", parts.size())
                        .set("block", secondBlock),
                    merged, totals, {});

        std::vector<std::array<GLuint, 4>> summaries(merged.width * merged.height);
        runner_.device().canvas().download(totals, merged, summaries.data());
        for (const auto [population, left, right, rows] : summaries) {
            const Coord top = rows & 0xFFFF;
            census.add({population, {left, top, Coord{right} - left, (rows >> 16) - top}},
                       originOf(slab));
        }
    }
    return census;
}

gl::Texture GpuEngine::densityTexture(const SampleGrid& grid) const {
    const Size block{grid.block, grid.block};
    const Coord blockShift = std::countr_zero(static_cast<std::uint64_t>(grid.block));
    // Bounds one invocation's loop, and the scratch texture when the blocks are small.
    const Coord side = grid.block > 1024 ? 2048 : std::max<Coord>(8192, 1024 * grid.block);
    std::vector<std::pair<const Slab*, Rect>> pieces;
    forEachPieceOf(grid.region, {side, side},
                   [&](const Slab& slab, const Rect& piece) { pieces.emplace_back(&slab, piece); });

    // Returns the program, and the samples that the piece touches.
    const auto counter = [&](const Slab& slab, const Rect& piece, const char* defines) {
        const Point gridInSlab = grid.region.origin() - originOf(slab);
        const Rect samples = piece.moved(-gridInSlab).inBlocks(block);
        gl::Program& program = slab.bind(runner_.program("board/density.glsl", defines))
                                   .set("counted", piece)
                                   .set("gridOrigin", gridInSlab + samples.scaled(block).origin())
                                   .set("blockShift", blockShift);
        return std::pair(&program, samples);
    };

    gl::Texture levels(grid.samples(), gl::Format::byte);
    runner_.device().canvas().clear(levels);
    if (pieces.size() == 1) {
        const auto [program, samples] =
            counter(*pieces[0].first, pieces[0].second, "#define AS_LEVELS\n");
        runner_.run(*program, samples, levels, {});
    } else if (!pieces.empty()) {
        gl::Texture counts(grid.samples(), gl::Format::word);
        runner_.device().canvas().clear(counts);
        for (const auto& [slab, piece] : pieces) {
            const auto [program, samples] = counter(*slab, piece, "#define ADD_COUNTS\n");
            runner_.modify(program->set("counts", counts), samples, counts, {});
        }
        const auto [program, none] =
            counter(*pieces[0].first, {}, "#define ADD_COUNTS\n#define AS_LEVELS\n");
        runner_.run(program->set("counts", counts), levels.rect(), levels, {});
    }
    return levels;
}

DensityLevels GpuEngine::density(const SampleGrid& grid) const {
    if (grid.block > SampleGrid::maxNarrowBlock) return Engine::density(grid);
    constexpr Coord mostSamples = 2048;
    const Size samples = grid.samples();
    const Size block{grid.block, grid.block};
    DensityLevels levels(samples.width * samples.height);
    forEachPiece(Rect::at({}, samples), {mostSamples, mostSamples}, [&](const Rect& piece) {
        const gl::Texture texture = densityTexture(
            {piece.scaled(block).moved(grid.region.origin()).clipped(grid.region), grid.block});
        DensityLevels part(piece.width * piece.height);
        runner_.device().canvas().download(texture, texture.rect(), part.data());
        for (Coord y = 0; y < piece.height; ++y) {
            std::copy_n(&part[y * piece.width], piece.width,
                        &levels[(piece.y + y) * samples.width + piece.x]);
        }
    });
    return levels;
}

}  // namespace teralife::gpu
