#include "runtime/memory/usm.hpp"
#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/external/mappings.hpp"
#include "runtime/memory/address_ranges.hpp"

#include <sycl/usm.hpp>

#include <bit>

using namespace scythe::runtime;
using scythe::backend::MemoryKind;

SCYTHE_BEGIN_SYCL
namespace {

// The two enumerations convert by number.
static_assert(static_cast<int>(usm::alloc::host) == static_cast<int>(MemoryKind::host) &&
              static_cast<int>(usm::alloc::device) == static_cast<int>(MemoryKind::device) &&
              static_cast<int>(usm::alloc::shared) == static_cast<int>(MemoryKind::shared));

std::optional<Allocation> find_in(const context &owner, const void *address) {
  std::optional<Allocation> found = find_allocation(address);
  if (!found)
    found = find_mapping(address);
  return found && found->context == Handles::impl(owner) ? found : std::nullopt;
}

/// One device takes them for the whole back end. Null if it takes none.
scythe::backend::MemoryHints *hints_of(const context &owner) {
  return Handles::impl(owner)->devices().front()->driver().memory_hints();
}

} // namespace

void *detail::allocate_usm(usm::alloc kind, std::size_t count, std::size_t element_size,
                           std::size_t element_alignment, std::size_t alignment,
                           const device &target, const context &owner) {
  const std::shared_ptr<Context> &members = Handles::impl(owner);
  Device &home = kind == usm::alloc::host ? *members->devices().front() : *Handles::impl(target);
  if (!members->contains(home))
    fail(errc::invalid, "cannot allocate on ", home.info().name, ", which is not in the context");

  std::size_t bytes = 0;
  if (kind == usm::alloc::unknown || count == 0 ||
      __builtin_mul_overflow(count, element_size, &bytes) || bytes > PTRDIFF_MAX ||
      (alignment != 0 && !std::has_single_bit(alignment)))
    return nullptr;
  return scythe::runtime::allocate_usm(
      static_cast<MemoryKind>(kind), bytes,
      std::max({alignment, element_alignment, alignof(std::max_align_t)}),
      members->worker_for(home), members);
}

void detail::throw_out_of_memory(std::size_t count, std::size_t element_size) {
  fail(errc::memory_allocation, "there is no room for ", count, " elements of ", element_size,
       " bytes");
}

void free(void *address, const context &) {
  // Migrated programs free a mapping of external memory, as CUDA has them do.
  if (address != nullptr && (find_allocation(address) || !remove_external_mapping(address)))
    free_usm(address);
}

void free(void *address, const queue &where) { free(address, where.get_context()); }

usm::alloc get_pointer_type(const void *address, const context &owner) {
  const std::optional<Allocation> found = find_in(owner, address);
  return found ? static_cast<usm::alloc>(found->kind) : usm::alloc::unknown;
}

device get_pointer_device(const void *address, const context &owner) {
  const std::optional<Allocation> found = find_in(owner, address);
  if (!found)
    fail(errc::invalid, address, " is not in any USM allocation of this context");
  return Handles::wrap<device>(&found->device->original());
}

namespace ext::oneapi::experimental {

void prepare_for_device_copy(const void *address, std::size_t bytes, const context &owner) {
  if (auto *hints = hints_of(owner); hints != nullptr && address != nullptr && bytes != 0)
    call_backend([&] { hints->pin(address, bytes); });
}

void release_from_device_copy(const void *address, const context &owner) {
  if (auto *hints = hints_of(owner)) {
    wait_for_issued_work(Handles::impl(owner)->platform());
    call_backend([&] { hints->unpin(address); });
  }
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
