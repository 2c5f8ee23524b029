// Splits each box where a ray would be expected to do least work: the surface area heuristic.
#include "tree.hpp"

#include <algorithm>
#include <stdexcept>

namespace tracer {
namespace {

constexpr Box nothing{{1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}};

Box join(const Box &a, const Box &b) { return {min(a.low, b.low), max(a.high, b.high)}; }

struct Group {
  Box box = nothing;
  int count = 0;

  void add(const Group &more) { *this = {join(box, more.box), count + more.count}; }
  /// The chance that a ray enters a box follows its area.
  float area() const {
    const Vec3 sides = box.high - box.low;
    return count == 0 ? 0 : dot(sides, {sides.y, sides.z, sides.x});
  }
  float cost() const { return area() * count; }
};

struct Item {
  Box box;
  Vec3 centre;
  int triangle;
};

class Builder {
public:
  explicit Builder(const std::vector<Triangle> &triangles) {
    for (const auto &[a, edge1, edge2] : triangles) {
      const Box box{a + min(min(edge1, edge2), grey(0)), a + max(max(edge1, edge2), grey(0))};
      items.push_back({box, (box.low + box.high) / 2, static_cast<int>(items.size())});
    }
    // The root is a node even if one leaf would do.
    const int count = static_cast<int>(items.size());
    const int middle = split(0, count, 0);
    add_node(0, middle > 0 ? middle : count / 2, count, 0);
  }

  std::vector<Item> items;
  std::vector<Node> nodes;

private:
  static constexpr int bin_count = 16;

  Group group_of(int first, int end) const {
    Group group;
    for (int index = first; index < end; ++index)
      group.add({items[index].box, 1});
    return group;
  }

  /// Reorders the items, and returns where the second part starts, or 0 if a leaf is better.
  int split(int first, int end, int depth) {
    Box centres = nothing;
    for (int index = first; index < end; ++index)
      centres = join(centres, {items[index].centre, items[index].centre});
    const auto bin_of = [&](const Item &item, int axis) {
      const float span = max(centres.high[axis] - centres.low[axis], 1e-20F);
      return static_cast<int>((item.centre[axis] - centres.low[axis]) / span * (bin_count - 0.01F));
    };

    const Group whole = group_of(first, end);
    const bool must_split = whole.count >= leaf_limit;
    float least = must_split ? 1e38F : whole.cost() - 1.5F * whole.area();
    int best_axis = -1;
    int best_bin = 0;
    // Near the limit of depth, only halving is sure to end in time.
    for (int axis = 0; axis < 3 && whole.count < 1LL << (max_tree_depth - 2 - depth); ++axis) {
      Group bins[bin_count];
      for (int index = first; index < end; ++index)
        bins[bin_of(items[index], axis)].add({items[index].box, 1});
      Group above[bin_count + 1];
      for (int bin = bin_count - 1; bin > 0; --bin)
        (above[bin] = above[bin + 1]).add(bins[bin]);
      Group below;
      for (int bin = 1; bin < bin_count; ++bin) {
        below.add(bins[bin - 1]);
        const float cost = below.cost() + above[bin].cost();
        if (below.count > 0 && above[bin].count > 0 && cost < least) {
          least = cost;
          best_axis = axis;
          best_bin = bin;
        }
      }
    }

    if (best_axis < 0)
      return must_split ? (first + end) / 2 : 0;
    const auto is_below = [&](const Item &item) { return bin_of(item, best_axis) < best_bin; };
    return std::partition(items.begin() + first, items.begin() + end, is_below) - items.begin();
  }

  int add_child(int first, int end, int depth) {
    const int middle = end - first > 1 ? split(first, end, depth) : 0;
    return middle > 0 ? add_node(first, middle, end, depth) : ~(first * leaf_limit + end - first);
  }

  int add_node(int first, int middle, int end, int depth) {
    const int index = static_cast<int>(nodes.size());
    nodes.emplace_back();
    const Node node{{group_of(first, middle).box, group_of(middle, end).box},
                    {add_child(first, middle, depth + 1), add_child(middle, end, depth + 1)}};
    nodes[index] = node;
    return index;
  }
};

} // namespace

std::vector<Node> build_tree(Scene &scene) {
  if (scene.triangles.size() >= INT32_MAX / leaf_limit)
    throw std::runtime_error("the scene has too many triangles");
  const Builder builder(scene.triangles);
  std::vector<Triangle> triangles;
  std::vector<Face> faces;
  for (const Item &item : builder.items) {
    triangles.push_back(scene.triangles[item.triangle]);
    faces.push_back(scene.faces[item.triangle]);
  }
  scene.triangles = std::move(triangles);
  scene.faces = std::move(faces);
  return builder.nodes;
}

} // namespace tracer
