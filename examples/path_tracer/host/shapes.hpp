// Meshes from formulas.
#pragma once

#include "scene.hpp"

namespace tracer {

void add_sphere(Scene &scene, Vec3 centre, float radius, int material);
/// Its front is the side from which `across` turns anticlockwise to `along`. Both are half sides.
void add_rectangle(Scene &scene, Vec3 centre, Vec3 across, Vec3 along, float repeats, int material);
/// A trefoil knot, of a rope with several strands. Each strand has a material.
void add_knot(Scene &scene, Vec3 centre, float size, const std::vector<int> &strands);

} // namespace tracer
