// The record of reserved addresses and of what is mapped onto them. The extension leaves misuse
// undefined; here it is `errc::invalid`, before a back end sees it.
#pragma once

#include "runtime/backend_facets.hpp"
#include "runtime/memory/usm.hpp"

namespace scythe::runtime {

/// Throws if the device has none.
backend::VirtualMemory &virtual_memory_of(const Device &device);

/// What the copies of one `physical_mem` share with its mappings.
struct Physical {
  Physical(Device &device, std::shared_ptr<Context> context, std::size_t bytes);

  Device &device;
  std::shared_ptr<Context> context;
  std::size_t bytes;
  std::unique_ptr<backend::PhysicalMemory> memory;
};

struct AddressRange {
  std::uintptr_t start;
  std::size_t bytes;

  std::uintptr_t end() const { return start + bytes; }
};

/// The largest among the context's devices, which suits them all.
std::size_t granularity_of(const Context &context, bool is_best);

std::uintptr_t reserve_range(AddressRange wish, const Context &context);
void release_range(AddressRange range, const Context &context);

void map_range(AddressRange range, std::shared_ptr<Physical> physical, std::size_t offset);
/// Takes whole mappings, after the work that the platform's devices have been given.
void unmap_range(AddressRange range, const Context &context);

void protect_range(AddressRange range, backend::Protection protection, const Context &context);
/// The least that every byte allows.
backend::Protection protection_of(AddressRange range, const Context &context);

/// The mapping that contains `address`, as the device memory that it counts as.
std::optional<Allocation> find_mapping(const void *address);

} // namespace scythe::runtime
