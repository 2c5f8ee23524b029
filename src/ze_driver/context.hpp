// Contexts, and the memory that is allocated in them.
#pragma once

#include "ze_driver/driver.hpp"

#include <map>
#include <optional>

namespace scythe::ze {

struct Allocation {
  std::byte *address;
  std::size_t bytes;
  ze_memory_type_t type;
  /// Null if it belongs to no one device.
  Device *device;
  std::uint64_t id;
  /// Frees it.
  std::shared_ptr<void> owner;
};

class Context {
public:
  using Handle = ze_context_handle_t;

  explicit Context(std::vector<Device *> devices) : devices_(std::move(devices)) {}

  Device &first_device() const { return *devices_.front(); }
  /// Refuses a device that is not a member.
  Device &member(ze_device_handle_t handle) const;

  void add(Allocation allocation);
  void free(const void *address);
  std::optional<Allocation> allocation_around(const void *address);

private:
  const std::vector<Device *> devices_;
  std::mutex mutex_;
  std::map<const void *, Allocation> allocations_;
};

/// Refuses if there is no room. The last copy frees it.
std::shared_ptr<void> allocate(Device &device, backend::MemoryKind kind, std::size_t bytes,
                               std::size_t alignment);

} // namespace scythe::ze
