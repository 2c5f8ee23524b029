#include <scythe/abi/image.hpp>

#include <cstdlib>
#include <string_view>

bool scythe::abi::exact_textures() noexcept {
  const char *setting = std::getenv("SCYTHE_EXACT_TEXTURES");
  return setting != nullptr && std::string_view(setting) == "1";
}
