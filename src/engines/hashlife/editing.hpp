// Making trees from cells, and changing them. No existing square is touched.
#pragma once

#include "core/quad_tree.hpp"
#include "engines/hashlife/forest.hpp"

namespace teralife::hashlife {

/// A source that is a quadtree already is taken node by node, and never flattened.
Tree treeOf(Forest& forest, const CellSource& cells);
std::vector<QuadNode> nodesOf(const Forest& forest, const Tree& tree);

Tree united(Forest& forest, Tree a, Tree b);
Tree cleared(Forest& forest, const Tree& tree, const Rect& region);

}  // namespace teralife::hashlife
