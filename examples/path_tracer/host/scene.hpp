// A scene on the host, and the three ways to get one.
#pragma once

#include "../shared/data.hpp"

#include <string>
#include <vector>

namespace tracer {

struct Vertex {
  Vec3 position;
  /// Zero gives the triangle's own.
  Vec3 normal{};
  Vec2 uv{};
};

/// Linear colours from 0 to 1, in rows.
struct Image {
  int width, height;
  std::vector<Vec3> texels;
};

struct View {
  Vec3 position;
  /// It is in focus, in the middle of the picture.
  Vec3 target;
  /// How much is seen above the target, if the picture is wide.
  float half_height;
  float lens_radius;
};

struct Scene {
  /// Here a `texture` is 0, or what `add_texture` returned.
  int add_material(const Material &material) {
    materials.push_back(material);
    return static_cast<int>(materials.size()) - 1;
  }

  std::uint64_t add_texture(Image image) {
    textures.push_back(std::move(image));
    return textures.size();
  }

  /// Returns false, and adds nothing, if it has no area.
  bool add_triangle(const Vertex &a, const Vertex &b, const Vertex &c, int material);

  std::vector<Triangle> triangles;
  std::vector<Face> faces;
  std::vector<Material> materials;
  std::vector<Image> textures;
  Sky sky{};
  View view{};
};

Scene showcase();
/// White things in white light. They would vanish if no light were lost or invented.
Scene furnace();
/// Warnings go to the standard error stream.
Scene load_obj(const std::string &path);

/// The showcase's floor, sky and lamps.
void add_stage(Scene &scene);

} // namespace tracer
