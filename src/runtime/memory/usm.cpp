#include "runtime/memory/usm.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"
#include "runtime/immortal.hpp"
#include "runtime/process/fork.hpp"

#include <map>
#include <shared_mutex>

namespace scythe::runtime {
namespace {

struct Allocations {
  std::shared_mutex mutex;
  std::map<std::uintptr_t, Allocation> by_address;
};

std::uintptr_t number(const void *address) { return reinterpret_cast<std::uintptr_t>(address); }

std::optional<Allocation> take_allocation(const void *address) {
  Allocations &all = immortal<Allocations>();
  const std::lock_guard lock(all.mutex);
  auto entry = all.by_address.extract(number(address));
  ++usm_free_count;
  return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

[[noreturn]] void reject_free(const void *address) {
  if (const auto around = find_allocation(address))
    fail(errc::invalid, "cannot free ", address, ": it is ",
         number(address) - number(around->address), " bytes into an allocation; free ",
         around->address);
  fail(errc::invalid, "cannot free ", address, ": it is not a USM allocation, or was freed before");
}

} // namespace

std::atomic<std::uint64_t> usm_free_count = 0;

void *allocate_usm(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment,
                   Device &device, std::shared_ptr<Context> context) {
  check_not_forked();
  void *address = call_backend([&] { return device.driver().allocate(kind, bytes, alignment); });
  if (address == nullptr)
    return nullptr;
  Allocations &all = immortal<Allocations>();
  const std::lock_guard lock(all.mutex);
  all.by_address.emplace(number(address),
                         Allocation{address, bytes, kind, &device, std::move(context)});
  return address;
}

Events wait_for_issued_work(const Platform &platform) {
  Events held_back;
  if (is_forked_child())
    return held_back;
  for (const auto &lane : Lane::all()) {
    if (&lane->device().platform() != &platform)
      continue;
    // In this order, so that a command which is issued meanwhile is not missed.
    std::ranges::move(lane->held_back(), std::back_inserter(held_back));
    lane->issued().wait();
  }
  return held_back;
}

void free_usm(void *address) {
  const std::optional<Allocation> allocation = take_allocation(address);
  if (!allocation)
    reject_free(address);
  run_after(wait_for_issued_work(allocation->device->platform()), [freed = *allocation] {
    call_backend(
        [&] { freed.device->driver().deallocate(freed.kind, freed.address, freed.bytes); });
  });
}

std::optional<Allocation> find_allocation(const void *address) {
  Allocations &all = immortal<Allocations>();
  const std::shared_lock lock(all.mutex);
  const auto after = all.by_address.upper_bound(number(address));
  if (after == all.by_address.begin())
    return std::nullopt;
  const auto &[start, allocation] = *std::prev(after);
  return number(address) - start < allocation.bytes ? std::optional(allocation) : std::nullopt;
}

} // namespace scythe::runtime
