// What only the runtime's copy of the sampler has.

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/image.hpp>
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
