#include "runtime/process/loaded_objects.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <span>

namespace scythe::runtime {
namespace {

AddressRange range_around(const void *address, const std::vector<AddressRange> &ranges) {
  const auto found =
      std::ranges::find_if(ranges, [&](AddressRange range) { return range.contains(address); });
  return found != ranges.end() ? *found : AddressRange();
}

} // namespace

LoadedObjects::LoadedObjects() {
  const auto add_object = [](dl_phdr_info *object, std::size_t, void *snapshot) {
    LoadedObjects &self = *static_cast<LoadedObjects *>(snapshot);
    AddressRange whole;
    // Loaded segments are listed in rising order.
    for (const Elf64_Phdr &segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD)
        continue;
      const std::uintptr_t start = object->dlpi_addr + segment.p_vaddr;
      whole = {whole.end != 0 ? whole.begin : start, start + segment.p_memsz};
      if ((segment.p_flags & PF_R) != 0)
        self.readable_segments_.push_back({start, whole.end});
    }
    self.objects_.push_back(whole);
    self.paths_.push_back(object->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(add_object, this);
}

AddressRange LoadedObjects::object_around(const void *address) const {
  return range_around(address, objects_);
}

std::string LoadedObjects::path_around(const void *address) const {
  for (std::size_t index = 1; index < objects_.size(); ++index)
    if (objects_[index].contains(address))
      return paths_[index];
  return "this program";
}

std::size_t LoadedObjects::readable_bytes_at(const void *address) const {
  const AddressRange segment = range_around(address, readable_segments_);
  return segment.end != 0 ? segment.end - reinterpret_cast<std::uintptr_t>(address) : 0;
}

bool LoadedObjects::can_read(const void *address, std::size_t bytes) const {
  return bytes <= readable_bytes_at(address);
}

std::optional<std::string_view> LoadedObjects::text_at(const char *address) const {
  const std::size_t room = readable_bytes_at(address);
  if (room == 0 || strnlen(address, room) == room)
    return std::nullopt;
  return address;
}

} // namespace scythe::runtime
