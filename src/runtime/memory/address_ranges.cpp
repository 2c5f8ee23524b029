#include "runtime/memory/address_ranges.hpp"

#include "runtime/errors.hpp"
#include "runtime/external/mappings.hpp"
#include "runtime/immortal.hpp"

#include <map>
#include <mutex>

namespace scythe::runtime {
namespace {

using backend::Protection;

struct Mapping : AddressRange {
  std::shared_ptr<Physical> physical;
  /// One for each granule.
  std::vector<Protection> protections;

  backend::VirtualMemory &driver() const { return virtual_memory_of(physical->device); }

  AddressRange overlap(AddressRange range) const {
    const std::uintptr_t first = std::max(start, range.start);
    return {first, std::min(end(), range.end()) - first};
  }

  std::span<Protection> protections_in(AddressRange range) {
    const std::size_t granule = bytes / protections.size();
    const AddressRange part = overlap(range);
    return {protections.begin() + (part.start - start) / granule,
            protections.begin() + (part.end() - start + granule - 1) / granule};
  }
};

struct Reservation : AddressRange {
  Platform *platform;
};

/// Both by their starts.
struct Ranges {
  std::mutex mutex;
  std::map<std::uintptr_t, Reservation> reservations;
  std::map<std::uintptr_t, Mapping> mappings;
};

std::string show(AddressRange range) {
  return concatenate("the ", range.bytes, " bytes at ", reinterpret_cast<void *>(range.start));
}

void check_multiple(std::size_t number, const char *role, std::size_t granularity) {
  if (number % granularity != 0)
    fail(errc::invalid, role, ", ", number, ", is not a multiple of the granularity, ", granularity,
         "; see get_mem_granularity");
}

void check_range(AddressRange range, std::size_t granularity) {
  if (range.bytes == 0 || range.end() < range.start)
    fail(errc::invalid, show(range), " are no range of addresses");
  check_multiple(range.start, "the start of a range", granularity);
  check_multiple(range.bytes, "the size of a range", granularity);
}

/// The first entry that ends after `address`.
template <typename Map> auto first_from(Map &ranges, std::uintptr_t address) {
  const auto after = ranges.upper_bound(address);
  return after != ranges.begin() && std::prev(after)->second.end() > address ? std::prev(after)
                                                                             : after;
}

/// The entries that make up `range`, which must leave no gap.
template <typename Entry>
std::vector<Entry *> covering(std::map<std::uintptr_t, Entry> &ranges, AddressRange range,
                              const char *state) {
  std::vector<Entry *> entries;
  auto next = first_from(ranges, range.start);
  for (std::uintptr_t at = range.start; at < range.end(); at = entries.back()->end(), ++next) {
    if (next == ranges.end() || next->first > at)
      fail(errc::invalid, show(range), " are not all ", state);
    entries.push_back(&next->second);
  }
  return entries;
}

std::vector<Mapping *> mappings_in(Ranges &all, AddressRange range, const Context &context) {
  const std::vector<Mapping *> mappings = covering(all.mappings, range, "mapped");
  for (const Mapping *mapping : mappings)
    if (mapping->physical->context.get() != &context)
      fail(errc::invalid, show(*mapping), " are mapped to physical memory of another context");
  return mappings;
}

void check_unmapped(Ranges &all, AddressRange range) {
  const auto next = first_from(all.mappings, range.start);
  if (next != all.mappings.end() && next->first < range.end())
    fail(errc::invalid, show(next->second), " are still mapped; unmap them first");
}

} // namespace

backend::VirtualMemory &virtual_memory_of(const Device &device) {
  if (!device.has(sycl::aspect::ext_oneapi_virtual_mem))
    fail(errc::feature_not_supported, device.info().name, " has no virtual memory");
  return *device.driver().virtual_memory();
}

Physical::Physical(Device &device, std::shared_ptr<Context> context, std::size_t bytes)
    : device(device), context(std::move(context)), bytes(bytes) {
  backend::VirtualMemory &driver = virtual_memory_of(device);
  if (bytes == 0)
    fail(errc::invalid, "physical memory cannot be empty");
  memory = call_backend([&] {
    check_multiple(bytes, "the size of physical memory", driver.least_granularity());
    return driver.create(bytes);
  });
}

std::size_t granularity_of(const Context &context, bool is_best) {
  std::size_t largest = 0;
  for (const Device *device : context.devices()) {
    backend::VirtualMemory &driver = virtual_memory_of(*device);
    largest = std::max(largest, call_backend([&] {
                         return is_best ? driver.best_granularity() : driver.least_granularity();
                       }));
  }
  return largest;
}

std::uintptr_t reserve_range(AddressRange wish, const Context &context) {
  check_range(wish, granularity_of(context, false));
  if (wish.bytes > PTRDIFF_MAX)
    fail(errc::memory_allocation, "there are not ", wish.bytes, " addresses to reserve");
  const std::uintptr_t start = call_backend([&] {
    return virtual_memory_of(*context.devices().front()).reserve(wish.start, wish.bytes);
  });
  Ranges &all = immortal<Ranges>();
  const std::lock_guard lock(all.mutex);
  all.reservations[start] = {{start, wish.bytes}, &context.platform()};
  return start;
}

void release_range(AddressRange range, const Context &context) {
  Ranges &all = immortal<Ranges>();
  const std::lock_guard lock(all.mutex);
  const auto found = all.reservations.find(range.start);
  if (found == all.reservations.end() || found->second.bytes != range.bytes ||
      found->second.platform != &context.platform())
    fail(errc::invalid, show(range), " are not what a call of reserve_virtual_mem gave");
  check_unmapped(all, range);
  call_backend(
      [&] { virtual_memory_of(*context.devices().front()).release(range.start, range.bytes); });
  all.reservations.erase(found);
}

void map_range(AddressRange range, std::shared_ptr<Physical> physical, std::size_t offset) {
  const std::size_t granule =
      call_backend([&] { return virtual_memory_of(physical->device).least_granularity(); });
  check_range(range, granule);
  check_multiple(offset, "the offset in physical memory", granule);
  if (offset > physical->bytes || range.bytes > physical->bytes - offset)
    fail(errc::invalid, "cannot map ", range.bytes, " bytes from offset ", offset,
         " of physical memory that has ", physical->bytes);

  Ranges &all = immortal<Ranges>();
  const std::lock_guard lock(all.mutex);
  for (const Reservation *reservation : covering(all.reservations, range, "reserved"))
    if (reservation->platform != &physical->device.platform())
      fail(errc::invalid, show(*reservation), " were reserved on another platform");
  check_unmapped(all, range);
  call_backend([&] { physical->memory->map(range.start, range.bytes, offset); });
  all.mappings[range.start] = {range, std::move(physical),
                               std::vector(range.bytes / granule, Protection::none)};
}

void unmap_range(AddressRange range, const Context &context) {
  check_range(range, 1);
  wait_for_issued_work(context.platform());
  Ranges &all = immortal<Ranges>();
  const std::lock_guard lock(all.mutex);
  const std::vector<Mapping *> mappings = mappings_in(all, range, context);
  if (mappings.front()->start != range.start || mappings.back()->end() != range.end())
    fail(errc::invalid, show(range), " are only part of a mapping; unmap all of it");
  for (const Mapping *mapping : mappings) {
    call_backend([&] { mapping->driver().unmap(mapping->start, mapping->bytes); });
    all.mappings.erase(all.mappings.find(mapping->start));
  }
}

void protect_range(AddressRange range, Protection protection, const Context &context) {
  check_range(range, granularity_of(context, false));
  Ranges &all = immortal<Ranges>();
  const std::lock_guard lock(all.mutex);
  for (Mapping *mapping : mappings_in(all, range, context)) {
    const AddressRange part = mapping->overlap(range);
    call_backend([&] { mapping->driver().protect(part.start, part.bytes, protection); });
    std::ranges::fill(mapping->protections_in(range), protection);
  }
}

Protection protection_of(AddressRange range, const Context &context) {
  check_range(range, 1);
  Ranges &all = immortal<Ranges>();
  const std::lock_guard lock(all.mutex);
  Protection least = Protection::read_write;
  for (Mapping *mapping : mappings_in(all, range, context))
    least = std::min(least, std::ranges::min(mapping->protections_in(range)));
  return least;
}

std::optional<Allocation> find_mapping(const void *address) {
  const auto number = reinterpret_cast<std::uintptr_t>(address);
  Ranges &all = immortal<Ranges>();
  const std::lock_guard lock(all.mutex);
  const auto found = first_from(all.mappings, number);
  if (found == all.mappings.end() || found->first > number)
    return find_external_mapping(address);
  const Mapping &mapping = found->second;
  return Allocation{reinterpret_cast<void *>(mapping.start), mapping.bytes,
                    backend::MemoryKind::device, &mapping.physical->device,
                    mapping.physical->context};
}

} // namespace scythe::runtime
