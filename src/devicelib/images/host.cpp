// What only the runtime's copy of the sampler has.

#include "devicelib/images/quick_filter.hpp"

#include <scythe/abi/texture_units.hpp>

#include <cstdlib>
#include <sstream>
#include <string>

using scythe::abi::ImageShape;
using scythe::abi::TextureRead;

bool scythe::abi::exact_textures() noexcept {
  const char *text = std::getenv("SCYTHE_EXACT_TEXTURES");
  std::string word;
  if (text != nullptr)
    std::istringstream(text) >> word;
  return word == "1";
}

void scythe::abi::prepare_description(ImageDescription &image) noexcept {
  image.sampler = images::effective_sampler(image.sampler, image.levels[0].format.type);
  image.shortcuts = images::shortcuts_for(image.levels[0], image.sampler);
  if (images::allowed_level(image, 0) != 0)
    image.shortcuts.top_channels = 0;
}

// Host code refers to these, but `__scythe_has` keeps it from calling them.
void __scythe_read_texture(std::uint32_t, ImageShape, TextureRead, const void *, void *) noexcept {
  __scythe_raise("the CPU has no texture units");
}

void __scythe_load_surface(std::uint32_t, ImageShape, std::uint32_t, const void *,
                           void *) noexcept {
  __scythe_raise("the CPU has no surface units");
}

void __scythe_store_surface(std::uint32_t, ImageShape, std::uint32_t, const void *,
                            const void *) noexcept {
  __scythe_raise("the CPU has no surface units");
}
