#pragma once

#include "core/engine.hpp"
#include "engines/gpu/device.hpp"

namespace teralife {

/// shaders/step/textbook.glsl as an engine, for B3/S23 with dead edges. Only its stepping is meant
/// to be timed: it reads and writes by moving the whole board.
class TextbookEngine final : public Engine {
public:
    TextbookEngine(Size size, const std::shared_ptr<gpu::Device>& device);

    std::string name() const override { return "textbook"; }
    std::string device() const override { return runner_.device().driver().renderer; }
    void finish() override { glFinish(); }
    Board read(const Rect& region) const override;
    void write(Point at, const Board& cells, Blend blend) override;
    void fill(const Soup& soup) override;
    Census census() const override { return CellSource::census(); }
    void visit(const SpanVisitor& visitor) const override {
        Engine::visit(world().bounds, visitor);
    }

private:
    std::uint64_t step(std::uint64_t generations) override;
    void scan(const Rect& region, const BandVisitor& visitor) const override;
    void upload(const Board& whole);

    gpu::TexelRunner runner_;
    gl::Texture current_;
    gl::Texture next_;
};

}  // namespace teralife
