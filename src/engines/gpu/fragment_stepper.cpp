#include "engines/gpu/stepper.hpp"

namespace teralife::gpu {
namespace {

class FragmentStepper final : public Stepper {
public:
    FragmentStepper(TexelRunner& runner, Slabs& slabs, const Rule& rule)
        : runner_(runner), slabs_(slabs) {
        const CompiledRule compiled(rule, LineAxis::horizontal);
        for (const int parity : {0, 1}) {
            programs_[parity] = &runner.program("step/single.glsl", rulePreamble(compiled, parity));
        }
    }

    std::uint64_t pass(std::uint64_t firstGeneration, std::uint64_t /*most*/) override {
        for (Slab& slab : slabs_) {
            runner_.run(slabs_.bindForStepping(slab, programs_[firstGeneration % 2]->use()),
                        slab.texels(), slab.next, slab.border);
            // Each slab is a batch of its own, as a large board may otherwise outlast a watchdog.
            if (slab.border != Point{}) glFlush();
        }
        return 1;
    }

private:
    TexelRunner& runner_;
    Slabs& slabs_;
    std::array<gl::Program*, 2> programs_{};
};

}  // namespace

std::unique_ptr<Stepper> makeFragmentStepper(TexelRunner& runner, Slabs& slabs, const Rule& rule) {
    return std::make_unique<FragmentStepper>(runner, slabs, rule);
}

}  // namespace teralife::gpu
