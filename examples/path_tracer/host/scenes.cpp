// The built-in scenes.
#include "patterns.hpp"
#include "shapes.hpp"

namespace tracer {
namespace {

Material paint(Vec3 colour, float varnish, float roughness = 0.08F) {
  return {Material::diffuse, colour, roughness, varnish};
}
Material metal(Vec3 colour, float roughness) { return {Material::metal, colour, roughness}; }
Material glass(Vec3 colour) { return {Material::glass, colour}; }
Material lamp(Vec3 emission) {
  Material material = paint(grey(0), 0);
  material.emission = emission;
  return material;
}

/// A rectangle that faces the middle of the stage.
void add_lamp(Scene &scene, Vec3 centre, Vec2 half_sides, Vec3 emission) {
  const Vec3 across = normalize(cross(centre, {0, 1, 0}));
  add_rectangle(scene, centre, across * half_sides.x,
                normalize(cross(across, centre)) * half_sides.y, 1,
                scene.add_material(lamp(emission)));
}

/// Marbles on the floor, placed like a sunflower's seeds, where the large balls leave room.
void scatter_marbles(Scene &scene, const std::vector<std::pair<Vec3, float>> &taken) {
  const Material kinds[] = {paint({0.5F, 0.01F, 0.02F}, 1),   metal({0.95F, 0.93F, 0.9F}, 0.05F),
                            paint({0.005F, 0.07F, 0.36F}, 1), paint({0.72F, 0.66F, 0.56F}, 1),
                            glass({0.95F, 0.2F, 0.001F}),     metal({0.95F, 0.55F, 0.38F}, 0.25F),
                            paint({0, 0.16F, 0.13F}, 1)};
  for (int index = 0; index < 110; ++index) {
    const float angle = 2.39996F * index;
    const float distance = 0.62F * std::sqrt(index + 5.0F);
    const float radius = 0.16F + 0.07F * std::sin(1.7F * index * index);
    const Vec3 centre{distance * std::cos(angle), radius, distance * std::sin(angle) - 0.8F};
    bool is_free = centre.z < 3;
    for (const auto &[other, reach] : taken)
      is_free = is_free && length(centre - other) > radius + reach;
    if (is_free)
      add_sphere(scene, centre, radius, scene.add_material(kinds[index % std::size(kinds)]));
  }
}

} // namespace

void add_stage(Scene &scene) {
  Material floor = paint(grey(1), 1, 0.12F);
  floor.texture = scene.add_texture(marble_tiles());
  add_rectangle(scene, {0, 0, 0}, {400, 0, -300}, {-300, 0, -400}, 200, scene.add_material(floor));

  scene.sky = {sunset_brightness, scene.add_texture(sunset(normalize({0.42F, 0.035F, -1})))};
  add_lamp(scene, {-6, 6, 6}, {3.4F, 2.4F}, {6.8F, 5.8F, 4.7F});
  add_lamp(scene, {9, 4.5F, -1}, {1.6F, 2.6F}, {7, 3.6F, 1.5F});
}

Scene showcase() {
  Scene scene;
  add_stage(scene);
  scene.view = {{0, 1.5F, 7.2F}, {0, 1.02F, 0.6F}, 1.92F, 0.04F};

  const int gold = scene.add_material(metal({1, 0.66F, 0.24F}, 0.24F));
  const int enamel = scene.add_material(paint({0.42F, 0.005F, 0.02F}, 1));
  add_knot(scene, {0, 1.21F, 0}, 0.46F, {gold, gold, gold, enamel});

  const std::pair<Vec3, Material> balls[] = {{{-2.35F, 0.72F, 0.7F}, glass({0.8F, 0.93F, 0.97F})},
                                             {{2.6F, 0.62F, -0.2F}, metal(grey(0.92F), 0.04F)},
                                             {{1.45F, 0.34F, 1.9F}, glass({0.1F, 0.8F, 0.85F})}};
  std::vector<std::pair<Vec3, float>> taken{{{0, 0.2F, 0}, 1.3F}};
  for (const auto &[centre, material] : balls) {
    add_sphere(scene, centre + Vec3{0, 0.001F, 0}, centre.y, scene.add_material(material));
    taken.emplace_back(centre, centre.y + 0.1F);
  }
  scatter_marbles(scene, taken);
  return scene;
}

Scene furnace() {
  Scene scene;
  scene.sky = {1, 0};
  scene.view = {{0, 0, 12}, {0, 0, 0}, 2.1F, 0};

  Material textured = paint(grey(1), 0);
  textured.texture = scene.add_texture({4, 2, std::vector(8, grey(1))});
  const Material kinds[] = {textured, paint(grey(1), 1), metal(grey(1), 0.1F), glass(grey(1))};
  for (int index = 0; index < 4; ++index)
    add_sphere(scene, {index % 2 == 0 ? -1.05F : 1.05F, index < 2 ? 1.05F : -1.05F, 0}, 1,
               scene.add_material(kinds[index]));

  // Lamps as bright as the sky change nothing, if aiming at them is weighed rightly.
  add_lamp(scene, {-3, 2, 3}, {2, 2}, grey(1));
  add_lamp(scene, {4, 0, 2}, {1, 3}, grey(1));
  return scene;
}

} // namespace tracer
