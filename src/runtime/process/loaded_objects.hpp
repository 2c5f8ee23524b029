// Where the program and its shared libraries are in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scythe::runtime {

struct AddressRange {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;

  bool contains(const void *address) const {
    return reinterpret_cast<std::uintptr_t>(address) - begin < end - begin;
  }
};

/// A snapshot.
class LoadedObjects {
public:
  LoadedObjects();

  /// The whole of the program or library in which the address lies. Empty if it is in none.
  AddressRange object_around(const void *address) const;
  /// For messages.
  std::string path_around(const void *address) const;
  bool is_in_program(const void *address) const { return objects_.front().contains(address); }

  bool can_read(const void *address, std::size_t bytes) const;
  /// Nothing unless all of it can be read.
  std::optional<std::string_view> text_at(const char *address) const;

private:
  std::size_t readable_bytes_at(const void *address) const;

  /// The program comes first.
  std::vector<AddressRange> objects_;
  std::vector<const char *> paths_;
  std::vector<AddressRange> readable_segments_;
};

} // namespace scythe::runtime
