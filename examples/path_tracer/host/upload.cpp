#include "upload.hpp"

#include "tree.hpp"

#include <algorithm>

namespace tracer {
namespace {

Image halved(const Image &image) {
  Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1), {}};
  const auto at = [&](int x, int y) {
    return image.texels[std::min(y, image.height - 1) * image.width + std::min(x, image.width - 1)];
  };
  for (int y = 0; y < 2 * half.height; y += 2)
    for (int x = 0; x < 2 * half.width; x += 2)
      half.texels.push_back((at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4);
  return half;
}

scythe_texture upload_texture(Device &device, const Image &image) {
  std::vector<std::vector<std::uint16_t>> levels;
  for (Image level = image;; level = halved(level)) {
    std::vector<std::uint16_t> &channels = levels.emplace_back();
    for (const Vec3 &texel : level.texels)
      for (const float channel : {texel.x, texel.y, texel.z, 1.0F})
        channels.push_back(static_cast<std::uint16_t>(std::rint(clamp(channel, 0, 1) * 65535)));
    if (level.texels.size() == 1)
      return device.make_mipmap(image.width, image.height, levels);
  }
}

} // namespace

Lighting upload(Device &device, Scene scene) {
  device.upload_array("nodes", build_tree(scene));
  device.upload_array("triangles", scene.triangles);
  device.upload_array("faces", scene.faces);

  std::vector<scythe_texture> handles;
  handles.reserve(scene.textures.size());
  for (const Image &image : scene.textures)
    handles.push_back(upload_texture(device, image));
  for (Material &material : scene.materials) {
    if (material.texture != 0) {
      material.texture_side = std::sqrt(scene.textures[material.texture - 1].texels.size());
      material.texture = handles[material.texture - 1];
    }
  }
  if (scene.sky.texture != 0)
    scene.sky.texture = handles[scene.sky.texture - 1];
  device.upload_array("materials", scene.materials);

  std::vector<Light> lights;
  double power = 0;
  for (std::size_t index = 0; index < scene.triangles.size(); ++index) {
    const Triangle &triangle = scene.triangles[index];
    const float brightness = mean(scene.materials[scene.faces[index].material].emission);
    power += brightness * length(cross(triangle.edge1, triangle.edge2)) / 2;
    if (brightness > 0)
      lights.push_back({static_cast<int>(index), static_cast<float>(power)});
  }
  for (Light &light : lights)
    light.share /= static_cast<float>(power);
  device.upload_array("lights", lights);
  return {scene.sky, static_cast<int>(lights.size()), static_cast<float>(power)};
}

} // namespace tracer
