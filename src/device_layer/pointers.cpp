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
  if (pointer == nullptr)
    return true;
  // C++ lets a pointer be just past the end.
  std::optional<Allocation> found = runtime::find_allocation(pointer);
  if (!found)
    found = runtime::find_allocation(static_cast<const char *>(pointer) - 1);
  return found && belongs_to(device, *found);
}

} // namespace scythe::layer
