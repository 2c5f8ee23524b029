// How an object lets the runtime see that its descriptor and images are as they were compiled.
#pragma once

#include <scythe/abi/descriptor.hpp>

#include <cstring>
#include <string_view>

namespace scythe::abi {

/// Changes whenever one word does. Objects store its values, so it must itself never change.
class Checksum {
public:
  void add(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x9e3779b97f4a7c15;
    value_ ^= value_ >> 32;
  }

  void add(std::string_view bytes) {
    add(bytes.size());
    std::uint64_t word = 0;
    for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
      std::memcpy(&word, bytes.data(), sizeof word);
      add(word);
    }
    word = 0;
    bytes.copy(reinterpret_cast<char *>(&word), sizeof word);
    add(word);
  }

  std::uint64_t value() const { return value_; }

private:
  std::uint64_t value_ = format_magic;
};

} // namespace scythe::abi

/// Takes the place of `__scythe_register_module`. `object` is the caller's `__dso_handle`.
///
/// `descriptor_sum` covers the members of `module` in order. A pointer adds whether it is set, and
/// then the text or the rows of descriptor.hpp that it leads to. `images_sum` covers the `size`
/// bytes of each image.
extern "C" [[gnu::visibility("default")]] void
__scythe_register_checked_module(const scythe::abi::ModuleDescriptor *module,
                                 std::uint64_t descriptor_sum, std::uint64_t images_sum,
                                 void *object) noexcept;
