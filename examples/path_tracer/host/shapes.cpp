#include "shapes.hpp"

namespace tracer {
namespace {

/// Covers the unit square with triangles, whose corners `vertex_at(u, v)` places.
template <typename Function>
void add_sheet(Scene &scene, int columns, int rows, int material, Function vertex_at) {
  const auto corner = [&](int column, int row) {
    return vertex_at(static_cast<float>(column) / columns, static_cast<float>(row) / rows);
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vertex first = corner(column, row);
      const Vertex opposite = corner(column + 1, row + 1);
      scene.add_triangle(first, corner(column + 1, row), opposite, material);
      scene.add_triangle(first, opposite, corner(column, row + 1), material);
    }
  }
}

/// A whole turn gives exactly the start, so that seams close.
Vec3 on_circle(Vec3 x, Vec3 y, float turns) {
  const float angle = 2 * pi * (turns - std::floor(turns));
  return x * std::cos(angle) + y * std::sin(angle);
}

/// A direction at right angles to a curve, so many turns round it.
template <typename Curve> Vec3 beside(Curve curve, Vec3 upward, float t, float turns) {
  const Vec3 along = normalize(curve(t + 1e-3F) - curve(t - 1e-3F));
  const Vec3 across = normalize(cross(along, upward));
  return on_circle(across, cross(along, across), turns);
}

} // namespace

bool Scene::add_triangle(const Vertex &a, const Vertex &b, const Vertex &c, int material) {
  const Triangle triangle{a.position, b.position - a.position, c.position - a.position};
  const Vec3 area = cross(triangle.edge1, triangle.edge2);
  if (!std::isnormal(dot(area, area)))
    return false;
  const auto normal_at = [&](const Vertex &vertex) {
    const float agreement = dot(vertex.normal, area);
    return normalize(std::isnormal(agreement) ? vertex.normal * std::copysign(1.0F, agreement)
                                              : area);
  };
  triangles.push_back(triangle);
  faces.push_back({{normal_at(a), normal_at(b), normal_at(c)}, {a.uv, b.uv, c.uv}, material});
  return true;
}

void add_sphere(Scene &scene, Vec3 centre, float radius, int material) {
  const int rows = 6 + static_cast<int>(40 * radius);
  add_sheet(scene, 2 * rows, rows, material, [&](float u, float v) {
    const Vec3 outward = v < 1 ? on_circle({0, 0, 1}, {1, 0, 0}, u) : grey(0);
    const Vec3 normal = on_circle({0, -1, 0}, outward, v / 2);
    return Vertex{centre + normal * radius, normal, {u, v}};
  });
}

void add_rectangle(Scene &scene, Vec3 centre, Vec3 across, Vec3 along, float repeats,
                   int material) {
  add_sheet(scene, 1, 1, material, [&](float u, float v) {
    return Vertex{
        centre + across * (2 * u - 1) + along * (2 * v - 1), {}, {u * repeats, v * repeats}};
  });
}

void add_knot(Scene &scene, Vec3 centre, float size, const std::vector<int> &strands) {
  const Vec3 x{0.94F, 0, 0.342F};
  const Vec3 y{0, 1, 0};
  const Vec3 z = cross(x, y);
  const auto core = [&](float t) {
    return on_circle(y, x, t) + on_circle(y, -x, 2 * t) * 2 + z * (1.15F * std::sin(6 * pi * t));
  };
  for (std::size_t index = 0; index < strands.size(); ++index) {
    const float phase = static_cast<float>(index) / strands.size();
    const auto outward = [&](float t) { return beside(core, z, t, 7 * t + phase); };
    const auto strand = [&](float t) { return core(t) + outward(t) * 0.33F; };
    add_sheet(scene, 16, 512, strands[index], [&](float u, float v) {
      const float t = v - std::floor(v);
      const Vec3 normal = beside(strand, outward(t), t, u);
      return Vertex{centre + (strand(t) + normal * 0.235F) * size, normal, {u, v}};
    });
  }
}

} // namespace tracer
