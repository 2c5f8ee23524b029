#include "runtime/api/handles.hpp"
#include "runtime/backend_facets.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/command_group.hpp"
#include "runtime/kernels/registry.hpp"
#include "runtime/sizes.hpp"

#include <sycl/detail/reduction_support.hpp>
#include <sycl/handler.hpp>

#include <cstring>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

void check_rows(const void *address, const char *role, const Window &rows) {
  if (rows.size[0] > rows.extent[0])
    fail(errc::invalid, "the ", role, " has a pitch of ", rows.extent[0],
         ", less than its width of ", rows.size[0]);
  if (saturating_product(rows.extent, rows.element_size) > PTRDIFF_MAX)
    fail(errc::invalid, "the ", role, " has ", rows.extent[1], " rows at a pitch of ",
         rows.extent[0], ", which no memory could hold");
  check_address(address, role, bytes_in(rows));
}

} // namespace

std::size_t detail::bytes_of(std::size_t count, std::size_t element_size) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, element_size, &bytes))
    fail(errc::invalid, count, " elements of ", element_size, " bytes overflow size_t");
  return bytes;
}

std::size_t detail::reserve_local_memory(handler &commands,
                                         const std::array<std::size_t, 3> &counts,
                                         std::size_t element_size, std::size_t alignment) {
  return Handles::impl(commands)->reserve_local_memory(saturating_product(counts, element_size),
                                                       alignment);
}

void detail::require_aspect(handler &commands, aspect feature) {
  auto &aspects = Handles::impl(commands)->demands().aspects;
  if (!aspects)
    aspects.emplace();
  const auto number = static_cast<unsigned>(feature);
  aspects->words[number / 64] |= std::uint64_t{1} << number % 64;
}

void detail::limit_work_group_size(handler &commands, const std::array<std::size_t, 3> &by_axis) {
  Handles::impl(commands)->demands().max_local_size = by_axis;
}

void detail::limit_work_items(handler &commands, std::size_t per_group) {
  Handles::impl(commands)->demands().max_work_items = per_group;
}

void detail::require_resident_groups(handler &commands) {
  Handles::impl(commands)->demands().resident_groups = true;
}

void *detail::reduction_scratch(handler &commands, std::size_t bytes) {
  return Handles::impl(commands)->reduction_scratch(bytes);
}

// A CPU thread runs a whole group, so there one vector's worth of work-items is enough.
std::size_t detail::reduction_group_size(handler &commands) {
  const Device &target = Handles::impl(commands)->queue().device();
  return target.is(info::device_type::cpu) ? target.info().sub_group_sizes.back() : 256;
}

std::size_t detail::reduction_group_count(handler &commands) {
  constexpr std::size_t groups_per_unit = 8;
  return groups_per_unit * Handles::impl(commands)->queue().device().info().compute_units;
}

void handler::depends_on(detail::Dependencies events) {
  for (const event &each : events)
    impl_->depend_on(Handles::from_public(each));
}

void *handler::begin_kernel(const scythe::abi::Kernel &kernel, const detail::LaunchShape &shape) {
  scythe::backend::Launch &launch = impl_->set_launch(kernel);
  launch.global_size = shape.global_size;
  launch.global_offset = shape.offset;
  launch.local_size = shape.local_size;
  impl_->begin_capture();
  return impl_->reserve_payload(kernel.closure_size, kernel.closure_alignment);
}

void handler::end_capture() { impl_->end_capture(); }

void handler::begin_host_task(bool uses_device_memory) {
  if (!uses_device_memory)
    impl_->run_on_host();
  impl_->begin_capture();
}

void handler::memcpy(void *destination, const void *source, std::size_t bytes) {
  if (bytes == 0)
    return impl_->set_action({});
  check_address(destination, "destination of a copy", bytes);
  check_address(source, "source of a copy", bytes);
  impl_->set_action(Copy{destination, source, bytes});
}

void handler::memset(void *destination, int value, std::size_t bytes) {
  fill(destination, static_cast<unsigned char>(value), bytes);
  impl_->describe_as(node_type::memset);
}

void handler::fill_bytes(void *destination, const void *pattern, std::size_t pattern_bytes,
                         std::size_t count) {
  if (count == 0)
    return impl_->set_action({});
  check_address(destination, "destination of a fill", detail::bytes_of(count, pattern_bytes));
  impl_->set_action(Fill{destination, count});
  std::memcpy(impl_->reserve_payload(pattern_bytes, 1), pattern, pattern_bytes);
}

void handler::ext_oneapi_memcpy2d(void *destination, std::size_t destination_pitch,
                                  const void *source, std::size_t source_pitch, std::size_t width,
                                  std::size_t height) {
  const auto rows = [&](std::size_t pitch) {
    return detail::window_of<std::byte, 2>({height, pitch}, {height, width});
  };
  const Window to = rows(destination_pitch);
  const Window from = rows(source_pitch);
  check_rows(destination, "destination of a copy", to);
  check_rows(source, "source of a copy", from);
  impl_->set_action(copy_between(destination, to, source, from));
}

void handler::fill_rows(void *destination, const Window &rows, const void *pattern) {
  check_rows(destination, "destination of a fill", rows);
  impl_->set_action(fill_of(destination, rows));
  std::memcpy(impl_->reserve_payload(rows.element_size, 1), pattern, rows.element_size);
}

void handler::set_constant(std::uint64_t key, const void *value, std::size_t bytes) {
  impl_->own_constants().set(key, value, bytes);
}

detail::ConstantTable handler::constants() const { return impl_->own_constants().table(); }

void handler::send_constants_to(detail::ConstantTable *slot) { impl_->send_constants_to(slot); }

void *handler::address_in_global(const void *variable, std::size_t size, std::size_t offset,
                                 std::size_t bytes) {
  if (offset > size || bytes > size - offset)
    fail(errc::invalid, "a copy of ", bytes, " bytes at offset ", offset,
         " does not fit in a device_global of ", size, " bytes");
  return static_cast<std::byte *>(address_of_global(variable, size, impl_->queue().device())) +
         offset;
}

void handler::prefetch(const void *address, std::size_t bytes) {
  impl_->set_action(address != nullptr && bytes != 0 ? Prefetch{address, bytes} : Action());
}

// What advice means is up to the device, and ours take none.
// Advice changes only speed, so it need not wait its turn.
void handler::mem_advise(const void *address, std::size_t bytes, int advice) {
  impl_->set_action({});
  impl_->describe_as(node_type::memadvise);
  if (auto *hints = impl_->queue().device().driver().memory_hints(); hints && bytes != 0)
    call_backend([&] { hints->advise(address, bytes, advice); });
}

void handler::ext_oneapi_barrier() { impl_->set_barrier(Sequence::barrier); }

void handler::ext_oneapi_barrier(detail::Dependencies events) {
  depends_on(events);
  impl_->set_barrier(Sequence::gate);
}

SCYTHE_END_SYCL
