// Makes a scene of an OBJ file. A model that has no light of its own is put on the stage.
#include "obj_text.hpp"
#include "scene.hpp"

#include <stb/stb_image.h>
#include <tiny_obj_loader.h>

#include <map>
#include <set>
#include <sstream>

namespace tracer {
namespace {

Vec3 vec3(const float *three) { return {three[0], three[1], three[2]}; }

Vec3 reflectance(const float *three) { return min(max(vec3(three), grey(0)), grey(1)); }

/// Returns 0 if it cannot.
std::uint64_t load_texture(Scene &scene, const std::string &path) {
  Image image{};
  // OBJ counts rows from the bottom.
  stbi_set_flip_vertically_on_load(1);
  float *channels = stbi_loadf(path.c_str(), &image.width, &image.height, nullptr, 3);
  if (channels == nullptr) {
    warn("cannot read the texture '" + path + "': " + stbi_failure_reason());
    return 0;
  }
  for (int texel = 0; texel < image.width * image.height; ++texel)
    image.texels.push_back(vec3(channels + 3 * texel));
  stbi_image_free(channels);
  return scene.add_texture(std::move(image));
}

Material convert(const tinyobj::material_t &given) {
  Material material;
  material.colour = reflectance(given.diffuse);
  material.emission = max(vec3(given.emission), grey(0));
  material.roughness = given.roughness > 0 ? min(given.roughness, 1)
                                           : std::pow(2 / (max(given.shininess, 0) + 2), 0.25F);
  material.varnish = largest(vec3(given.specular)) > 0 ? 1 : 0;
  const bool reflects = given.illum == 3 || given.illum == 5;
  if (given.dissolve < 0.5F || given.illum == 6 || given.illum == 7) {
    material.kind = Material::glass;
    material.colour = largest(vec3(given.transmittance)) > 0
                          ? max(reflectance(given.transmittance), grey(1e-4F))
                          : grey(1);
    material.refractive_index = given.ior > 1 ? given.ior : 1.5F;
  } else if (given.metallic > 0.5F || reflects) {
    material.kind = Material::metal;
    if (largest(material.colour) < 0.1F)
      material.colour = reflectance(given.specular);
  }
  return material;
}

void add_materials(Scene &scene, const std::vector<tinyobj::material_t> &materials) {
  std::map<std::string, std::uint64_t> textures{{"", 0}};
  for (const tinyobj::material_t &given : materials) {
    if (textures.count(given.diffuse_texname) == 0)
      textures[given.diffuse_texname] = load_texture(scene, given.diffuse_texname);
    Material material = convert(given);
    material.texture = textures[given.diffuse_texname];
    scene.add_material(material);
  }
}

/// Scales the model to fit the stage, and stands it in the middle. Returns its sides.
Vec3 fit(std::vector<float> &positions, const std::vector<tinyobj::shape_t> &shapes) {
  Box box{grey(INFINITY), grey(-INFINITY)};
  for (const tinyobj::shape_t &shape : shapes) {
    for (const tinyobj::index_t &index : shape.mesh.indices) {
      const Vec3 position = vec3(&positions[3 * index.vertex_index]);
      box = {min(box.low, position), max(box.high, position)};
    }
  }
  const float scale = 3 / largest(box.high - box.low);
  // A flat model must not lie in the floor.
  const Vec3 foot{(box.low.x + box.high.x) / 2, box.low.y - 0.001F / scale,
                  (box.low.z + box.high.z) / 2};
  for (std::size_t index = 0; index < positions.size(); ++index)
    positions[index] = (positions[index] - foot[index % 3]) * scale;
  return (box.high - box.low) * scale;
}

void pass_on_warnings(const std::string &warnings) {
  std::set<std::string> given{""};
  std::istringstream lines(warnings);
  for (std::string line; std::getline(lines, line);)
    if (given.insert(line).second)
      warn(restore_spaces(line));
}

} // namespace

Scene load_obj(const std::string &path) {
  const ObjText text = read_obj_text(path);
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString("mtllib all\n" + text.geometry, text.materials))
    throw std::runtime_error("cannot read '" + path + "': " + reader.Error());
  pass_on_warnings(reader.Warning());

  Scene scene;
  add_materials(scene, reader.GetMaterials());
  const int plain = scene.add_material({});
  tinyobj::attrib_t lists = reader.GetAttrib();
  const Vec3 sides = fit(lists.vertices, reader.GetShapes());
  const auto vertex_at = [&](const tinyobj::index_t &index) {
    Vertex vertex{vec3(&lists.vertices[3 * index.vertex_index])};
    if (index.normal_index >= 0)
      vertex.normal = vec3(&lists.normals[3 * index.normal_index]);
    if (const int uv = 2 * index.texcoord_index; uv >= 0)
      vertex.uv = {lists.texcoords[uv], lists.texcoords[uv + 1]};
    return vertex;
  };

  int flat = 0;
  bool has_light = false;
  for (const tinyobj::shape_t &shape : reader.GetShapes()) {
    const tinyobj::index_t *corner = shape.mesh.indices.data();
    for (const int named : shape.mesh.material_ids) {
      const int material = named >= 0 ? named : plain;
      if (scene.add_triangle(vertex_at(corner[0]), vertex_at(corner[1]), vertex_at(corner[2]),
                             material))
        has_light = has_light || mean(scene.materials[material].emission) > 0;
      else
        ++flat;
      corner += 3;
    }
  }
  if (scene.triangles.empty())
    throw std::runtime_error("'" + path + "' has no face with any area; is it an OBJ file?");
  if (flat > 0)
    warn("left out the triangles that have no area: " + std::to_string(flat));

  const Vec3 middle{0, sides.y / 2, 0};
  if (has_light) {
    const Vec3 front = middle + Vec3{0, 0, sides.z / 2};
    scene.view = {front + Vec3{0, 0, 5}, front, max(max(sides.x, sides.y) / 2, 0.1F), 0};
  } else {
    add_stage(scene);
    scene.view = {middle + Vec3{2.5F, 2.5F, 8}, middle, 0.55F * length(sides), 0};
  }
  return scene;
}

} // namespace tracer
