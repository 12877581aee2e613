#pragma once

#include <set>
#include <utility>

#include "core/plane_engine.hpp"

namespace teralife {

/// The definition of a correct result on the unbounded plane: a set of live cells, each of which
/// tells its neighbours that it is there.
class ReferencePlane final : public PlaneEngine {
public:
    explicit ReferencePlane(const Rule& rule) : PlaneEngine(rule) {}

    std::string name() const override { return "reference"; }
    std::string device() const override;
    void replace(const Rect& region, const CellSource& cells) override;
    Census census() const override { return CellSource::census(); }
    void visit(const SpanVisitor& visitor) const override;
    void visitPatchesIn(const Rect& /*region*/, const PatchVisitor& visitor) const override {
        visit(visitor);
    }

private:
    using RowAndColumn = std::pair<Coord, Coord>;

    std::uint64_t stepFor(double seconds, std::uint64_t most) override;

    std::set<RowAndColumn> live_;
};

}  // namespace teralife
