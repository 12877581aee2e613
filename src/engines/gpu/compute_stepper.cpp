// The host side of shaders/step/pipeline.glsl, tiles.glsl and wake.glsl.

#include <fmt/core.h>

#include <bit>

#include "core/pass_history.hpp"
#include "engines/gpu/stepper.hpp"

namespace teralife::gpu {
namespace {

struct Activity {
    using uint = std::uint32_t;
#include "shared/activity.glsl"
};

class ComputeStepper final : public Stepper {
public:
    ComputeStepper(Device& device, Slabs& slabs, const Rule& rule, const Variant& variant,
                   bool skipStill)
        : device_(device), slabs_(slabs), rule_(rule), variant_(variant) {
        const bool shuffles = variant.method == Method::shuffle;
        const Coord ghostPlaces = shuffles ? 1 : 0;
        const Coord subgroups = shuffles ? variant.groupSize / device.driver().subgroupSize : 0;
        const Coord tilesPerJob = variant.groupSize - 2 * subgroups;
        tilesPreamble_ = fmt::format(
            "#define GROUP_SIZE {}\n#define TILES_PER_JOB {}\n#define GHOST_PLACES {}\n",
            variant.groupSize, tilesPerJob, ghostPlaces);

        Rect board;
        for (Slab& slab : slabs) {
            const Coord top = slab.place.x == 0 ? board.bottom() : plans_.back().tiles.y;
            const Rect tiles{slab.cells.x / texelCells.width, top, slab.texels().width,
                             std::max<Coord>(1, slab.cells.height / variant.tileRows)};
            const Coord jobs = ceilDiv((tiles.width + 2 * ghostPlaces) * tiles.height, tilesPerJob);
            plans_.push_back({&slab, tiles, jobs, gl::Buffer(dispatchWords + jobs)});
            plans_.back().awakeJobs.fill(0, dispatchWords, 1);
            board = board.united(tiles);
        }
        boardTiles_ = board.size();
        const Coord tileCount = board.width * board.height;
        skipsStill_ = skipStill && tileCount <= device.driver().maxStorageWords;
        activity_ = gl::Buffer(skipsStill_ ? tileCount : 1);
        if (skipsStill_)
            waker_ = &device.program(gl::Stage::compute, "step/wake.glsl", tilesPreamble_);
    }

    std::uint64_t pass(std::uint64_t firstGeneration, std::uint64_t most) override {
        // What is left over after full passes goes in powers of two, to keep the programs few.
        const auto full = static_cast<std::uint64_t>(variant_.depth);
        const std::uint64_t depth = most >= full ? full : std::bit_floor(most);
        activity_.bindStorage(0);
        if (skipsStill_) listAwakeJobs(history_.repeats(rule_, firstGeneration, depth));

        gl::Program& program = programFor(depth, firstGeneration % 2);
        for (const Plan& plan : plans_) {
            slabs_.bindForStepping(*plan.slab, bindTiles(plan, program))
                .setFlag("skipsStill", skipsStill_);
            plan.slab->next.bindImage(0);
            if (skipsStill_) {
                glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, plan.awakeJobs.name());
                glDispatchComputeIndirect(0);
            } else {
                glDispatchCompute(static_cast<GLuint>(plan.jobs), 1, 1);
            }
            // Each slab of a large board is a batch of its own to the driver's watchdog.
            if (plans_.size() > 1) glFlush();
        }
        gl::barrier();
        return depth;
    }

    void wake(const Rect& cells) override {
        if (!skipsStill_) return;
        const GLuint changed = Activity().tileActivity(true, true);
        for (const Plan& plan : plans_) {
            const Rect& slab = plan.slab->cells;
            const Rect texels = cells.clipped(slab).inBlocks(texelCells);
            if (texels.empty()) continue;
            const auto stripOf = [&](Coord y) {
                return plan.tiles.y + ((y - slab.y + 1) * plan.tiles.height - 1) / slab.height;
            };
            for (Coord strip = stripOf(texels.y); strip <= stripOf(texels.bottom() - 1); ++strip) {
                activity_.fill(strip * boardTiles_.width + texels.x, texels.width, changed);
            }
        }
    }

private:
    static constexpr Coord dispatchWords = 3;

    struct Plan {
        Slab* slab;
        Rect tiles;  ///< Among the board's.
        Coord jobs;
        gl::Buffer awakeJobs;
    };

    gl::Program& bindTiles(const Plan& plan, gl::Program& program) const {
        plan.awakeJobs.bindStorage(1);
        return program.use()
            .set("strips", plan.tiles.height)
            .set("firstTile", plan.tiles.origin())
            .set("boardTiles", boardTiles_);
    }

    void listAwakeJobs(bool repeatsLastPass) {
        for (Plan& plan : plans_) {
            plan.awakeJobs.fill(0, 1, 0);
            plan.slab->bind(bindTiles(plan, *waker_)).setFlag("repeatsLastPass", repeatsLastPass);
            glDispatchCompute(static_cast<GLuint>(plan.jobs), 1, 1);
        }
        gl::barrier();
    }

    gl::Program& programFor(std::uint64_t depth, std::uint64_t parity) {
        gl::Program*& program = programs_[depth][parity];
        if (program != nullptr) return *program;

        std::string preamble;
        if (variant_.method == Method::shuffle) {
            for (const char* feature : {"basic", "vote", "shuffle_relative"}) {
                preamble +=
                    fmt::format("#extension GL_KHR_shader_subgroup_{} : require\n", feature);
            }
            preamble += "#define SHUFFLE\n";
        }
        preamble += fmt::format("{}{}#define DEPTH {}\n#define EACH_STAGE(X)", tilesPreamble_,
                                rulePreamble({rule_, LineAxis::horizontal}, parity), depth);
        for (std::uint64_t stage = 1; stage <= depth; ++stage) {
            preamble += fmt::format(" X({})", stage);
        }
        program = &device_.program(gl::Stage::compute, "step/pipeline.glsl", preamble + "\n");
        return *program;
    }

    Device& device_;
    Slabs& slabs_;
    Rule rule_;
    Variant variant_;
    std::string tilesPreamble_;
    std::vector<Plan> plans_;
    Size boardTiles_;
    bool skipsStill_ = false;
    gl::Buffer activity_;
    PassHistory history_;
    gl::Program* waker_ = nullptr;
    std::array<std::array<gl::Program*, 2>, seamCells + 1> programs_{};  // By depth and parity.
};

}  // namespace

std::unique_ptr<Stepper> makeComputeStepper(Device& device, Slabs& slabs, const Rule& rule,
                                            const Variant& variant, bool skipStill) {
    return std::make_unique<ComputeStepper>(device, slabs, rule, variant, skipStill);
}

}  // namespace teralife::gpu
