#include "device_layer/pointers.hpp"

#include "device_layer/boundary.hpp"
#include "runtime/api/handles.hpp"
#include "runtime/memory/usm.hpp"

#include <scythe/device_utils.hpp>

namespace scythe::layer {
namespace {

using runtime::Allocation;
using runtime::Handles;

sycl::device home_of(const Allocation &allocation) {
  return Handles::wrap<sycl::device>(&allocation.device->original());
}

bool belongs_to(const Device &device, const Allocation &allocation) {
  const sycl::context context = device.device.get_platform().khr_get_default_context();
  return allocation.context == Handles::impl(context) &&
         (allocation.kind != backend::MemoryKind::device ||
          are_equal(get_root_device(home_of(allocation)), get_root_device(device.device)));
}

unsigned kind_of(const Allocation &allocation) {
  return (allocation.kind != backend::MemoryKind::device ? host_allocation : 0U) |
         (allocation.kind != backend::MemoryKind::host ? device_allocation : 0U);
}

/// C++ lets a pointer be just past the end.
[[gnu::noinline]] bool search_allocations(const Device &device, const void *pointer) {
  std::optional<Allocation> found = runtime::find_allocation(pointer);
  if (!found)
    found = runtime::find_allocation(static_cast<const char *>(pointer) - 1);
  return found && belongs_to(device, *found);
}

} // namespace

unsigned check_memory(const Device &device, std::string_view role, const void *pointer,
                      std::size_t bytes, unsigned accepted) {
  if (pointer == nullptr)
    refuse(SCYTHE_ERROR_POINTER, role, " is null");

  const std::optional<Allocation> found = runtime::find_allocation(pointer);
  const bool is_ours = found && belongs_to(device, *found);
  unsigned kind = found ? kind_of(*found) : ordinary_memory;
  if (found && !is_ours) {
    if ((kind & host_allocation) == 0 || (accepted & ordinary_memory) == 0)
      refuse(SCYTHE_ERROR_POINTER, role, ", ", pointer, ", was allocated for another device than ",
             device.title());
    kind = ordinary_memory;
  }

  if ((kind & accepted) == 0) {
    const char *is = kind == device_allocation ? "device memory"
                     : found                   ? "host memory"
                                               : "an ordinary host pointer, or was freed";
    const char *needed = accepted == device_allocation ? "memory from scythe_alloc_device"
                         : (accepted & device_allocation) != 0
                             ? "memory from scythe_alloc_device or scythe_alloc_host"
                             : "host memory";
    refuse(SCYTHE_ERROR_POINTER, role, ", ", pointer, ", is ", is, "; it must be ", needed);
  }

  if (found) {
    const std::size_t left = found->bytes - (static_cast<const char *>(pointer) -
                                             static_cast<const char *>(found->address));
    if (bytes > left)
      refuse(SCYTHE_ERROR_POINTER, role, ", ", pointer, ", has ", left,
             " bytes before its allocation ends, and ", bytes, " are needed");
  }
  return kind;
}

bool is_reachable(const Device &device, const void *pointer) {
  struct Known {
    const void *pointer;
    const Device *device;
    /// What is known holds until anything is freed.
    std::uint64_t free_count;
  };
  constexpr int index_bits = 6;
  thread_local Known cache[1 << index_bits];

  constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
  Known &known =
      cache[reinterpret_cast<std::uintptr_t>(pointer) * golden_ratio >> (64 - index_bits)];
  const std::uint64_t free_count = runtime::usm_free_count;
  if (known.pointer == pointer && known.device == &device && known.free_count == free_count)
    return true;
  if (pointer != nullptr && !search_allocations(device, pointer))
    return false;
  known = {pointer, &device, free_count};
  return true;
}

} // namespace scythe::layer
