#pragma once

#include "scene.hpp"

namespace tracer {

/// Builds the tree of boxes that rays walk, with its root first. It reorders the triangles and
/// their faces, so that those of a leaf are together.
std::vector<Node> build_tree(Scene &scene);

} // namespace tracer
