#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory/address_ranges.hpp"

#include <sycl/ext/oneapi/virtual_mem/virtual_mem.hpp>
#include <sycl/queue.hpp>

using namespace scythe::runtime;
using scythe::backend::Protection;

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {
namespace {

// The two enumerations convert by number.
static_assert(static_cast<int>(address_access_mode::read) == static_cast<int>(Protection::read));

AddressRange range_at(const void *start, std::size_t bytes) {
  return {reinterpret_cast<std::uintptr_t>(start), bytes};
}

Device &member_of(const context &owner, const device &home) {
  if (!Handles::impl(owner)->contains(*Handles::impl(home)))
    fail(errc::invalid, Handles::impl(home)->info().name, " is not in the context");
  return *Handles::impl(home);
}

} // namespace

physical_mem::physical_mem(const device &home, const context &owner, std::size_t bytes)
    : Handle(std::make_shared<Physical>(member_of(owner, home), Handles::impl(owner), bytes)) {}

physical_mem::physical_mem(const queue &where, std::size_t bytes)
    : physical_mem(where.get_device(), where.get_context(), bytes) {}

void *physical_mem::map(std::uintptr_t start, std::size_t bytes, address_access_mode mode,
                        std::size_t offset) const {
  map_range({start, bytes}, impl_, offset);
  if (mode != address_access_mode::none)
    protect_range({start, bytes}, static_cast<Protection>(mode), *impl_->context);
  return reinterpret_cast<void *>(start);
}

context physical_mem::get_context() const { return Handles::wrap<context>(impl_->context); }

device physical_mem::get_device() const { return Handles::wrap<device>(&impl_->device); }

std::size_t physical_mem::size() const noexcept { return impl_->bytes; }

std::size_t get_mem_granularity(const device &home, const context &owner, granularity_mode mode) {
  const Context alone({&member_of(owner, home)}, nullptr, {});
  return granularity_of(alone, mode == granularity_mode::recommended);
}

std::size_t get_mem_granularity(const context &owner, granularity_mode mode) {
  return granularity_of(*Handles::impl(owner), mode == granularity_mode::recommended);
}

std::uintptr_t reserve_virtual_mem(std::uintptr_t wish, std::size_t bytes, const context &owner) {
  return reserve_range({wish, bytes}, *Handles::impl(owner));
}

void free_virtual_mem(std::uintptr_t start, std::size_t bytes, const context &owner) {
  release_range({start, bytes}, *Handles::impl(owner));
}

void set_access_mode(const void *start, std::size_t bytes, address_access_mode mode,
                     const context &owner) {
  protect_range(range_at(start, bytes), static_cast<Protection>(mode), *Handles::impl(owner));
}

address_access_mode get_access_mode(const void *start, std::size_t bytes, const context &owner) {
  return static_cast<address_access_mode>(
      protection_of(range_at(start, bytes), *Handles::impl(owner)));
}

void unmap(const void *start, std::size_t bytes, const context &owner) {
  unmap_range(range_at(start, bytes), *Handles::impl(owner));
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
