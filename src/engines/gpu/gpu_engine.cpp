#include "engines/gpu/gpu_engine.hpp"

#include <fmt/core.h>

#include <bit>

namespace teralife::gpu {
namespace {

/// The most that crosses to or from the host at once: 4 MiB.
constexpr Size transferCells{Coord{1} << 16, 512};

Coord shiftOf(Coord powerOfTwo) {
    return std::countr_zero(static_cast<std::uint64_t>(powerOfTwo));
}

}  // namespace

GpuEngine::GpuEngine(const World& world, const std::shared_ptr<Device>& device,
                     const Options& options)
    : Engine(world),
      variant_(options.variant),
      runner_(device, variant_.stage()),
      slabs_(runner_, world, options.textureLimit),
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
    gl::checkErrors();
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

Rect GpuEngine::count(const Slab& slab, const Rect& piece, const SampleGrid& grid,
                      gl::Texture& target) const {
    const bool asLevels = target.format() == gl::Format::byte;
    const Point gridInSlab = grid.region.origin() - originOf(slab);
    const Rect samples = piece.moved(-gridInSlab).inBlocks({grid.block, grid.block});
    gl::Program& program =
        slab.bind(runner_.program("board/density.glsl", asLevels ? "#define AS_LEVELS\n" : ""))
            .set("counted", piece)
            .set("gridOrigin", gridInSlab + samples.scaled({grid.block, grid.block}).origin())
            .set("blockShift", shiftOf(grid.block));
    runner_.run(program, samples, target, asLevels ? Point{} : -samples.origin());
    return samples;
}

gl::Texture GpuEngine::densityTexture(const SampleGrid& grid) const {
    // A larger block is counted in parts, or a few invocations would do all the work.
    constexpr Coord largestPart = 256;
    constexpr Coord partsPerBatch = 1024;
    std::vector<std::pair<const Slab*, Rect>> pieces;
    forEachPieceOf(grid.region, {maxBoardSide, maxBoardSide},
                   [&](const Slab& slab, const Rect& piece) { pieces.emplace_back(&slab, piece); });
    gl::Texture levels(grid.samples(), gl::Format::byte);
    if (pieces.size() == 1 && grid.block <= largestPart) {
        runner_.clear(levels);
        count(*pieces[0].first, pieces[0].second, grid, levels);
        return levels;
    }

    const SampleGrid fine{grid.region, std::min(grid.block, largestPart)};
    const Size partsPerSample{grid.block / fine.block, grid.block / fine.block};
    gl::Texture counts(grid.samples(), gl::Format::word);
    // A batch that is not aligned to the parts touches one more.
    gl::Texture parts({partsPerBatch + 1, partsPerBatch + 1}, gl::Format::word);
    runner_.clear(counts);
    const Coord side = partsPerBatch * fine.block;
    forEachPieceOf(grid.region, {side, side}, [&](const Slab& slab, const Rect& piece) {
        const Rect counted = count(slab, piece, fine, parts);
        const Rect samples = counted.inBlocks(partsPerSample);
        runner_.modify(
            runner_.program("board/add_counts.glsl")
                .set("counts", counts)
                .set("parts", parts)
                .set("partsRect", counted.moved(-samples.scaled(partsPerSample).origin()))
                .set("partShift", shiftOf(partsPerSample.width)),
            samples, counts, {});
        glFlush();
    });
    runner_.run(runner_.program("board/add_counts.glsl", "#define AS_LEVELS\n")
                    .set("counts", counts)
                    .set("blockShift", shiftOf(grid.block)),
                levels.rect(), levels, {});
    return levels;
}

DensityLevels GpuEngine::density(const SampleGrid& grid) const {
    if (grid.block > SampleGrid::maxNarrowBlock) return Engine::density(grid);
    constexpr Coord mostSamples = 2048;
    const Size samples = grid.samples();
    DensityLevels levels(samples.width * samples.height);
    forEachPiece(Rect::at({}, samples), {mostSamples, mostSamples}, [&](const Rect& piece) {
        const gl::Texture texture = densityTexture(grid.part(piece));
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
