#include "device_layer/pointers.hpp"
#include "device_layer/queue.hpp"
#include "runtime/api/handles.hpp"
#include "runtime/graph/command_group.hpp"

#include <sycl/usm.hpp>

#include <bit>

namespace scythe::layer {
namespace {

constexpr unsigned host_memory = ordinary_memory | host_allocation;
constexpr unsigned any_allocation = host_allocation | device_allocation;

void allocate(const Queue &queue, sycl::usm::alloc kind, std::size_t bytes, std::size_t alignment,
              void **result) {
  required(result, "memory");
  if (alignment != 0 && !std::has_single_bit(alignment))
    refuse(SCYTHE_ERROR_ARGUMENT, "the alignment ", alignment, " is not a power of two");
  void *memory = sycl::aligned_alloc(alignment, bytes, queue.commands, kind);
  if (memory == nullptr && bytes != 0)
    refuse(SCYTHE_ERROR_OUT_OF_MEMORY, "there is no room for ", bytes, " bytes on ",
           kind == sycl::usm::alloc::host ? "the host" : queue.device.title());
  *result = memory;
}

void copy(Queue &queue, void *to, unsigned to_kinds, const void *from, unsigned from_kinds,
          std::size_t bytes) {
  if (bytes == 0)
    return;
  const unsigned to_kind = check_memory(queue.device, "the destination", to, bytes, to_kinds);
  const unsigned from_kind = check_memory(queue.device, "the source", from, bytes, from_kinds);
  const auto [low, high] =
      std::minmax({reinterpret_cast<std::uintptr_t>(to), reinterpret_cast<std::uintptr_t>(from)});
  if (high - low < bytes)
    refuse(SCYTHE_ERROR_POINTER, "the source and the destination overlap");

  sycl::event done = queue.commands.memcpy(to, from, bytes);
  if (((to_kind | from_kind) & ordinary_memory) != 0)
    done.wait_and_throw();
}

} // namespace
} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_alloc_device(scythe_queue queue, size_t bytes, void **memory) {
  return guarded(__func__,
                 [&] { allocate(Queues::at(queue), sycl::usm::alloc::device, bytes, 0, memory); });
}

scythe_status scythe_alloc_host(scythe_queue queue, size_t bytes, size_t alignment, void **memory) {
  return guarded(__func__, [&] {
    allocate(Queues::at(queue), sycl::usm::alloc::host, bytes, alignment, memory);
  });
}

scythe_status scythe_free(scythe_queue queue, void *memory) {
  return guarded(__func__, [&] {
    const Queue &owner = Queues::at(queue);
    if (memory == nullptr)
      return;
    check_memory(owner.device, "the pointer", memory, 0, any_allocation);
    try {
      sycl::free(memory, owner.commands);
    } catch (const sycl::exception &error) {
      refuse(error.code() == sycl::errc::invalid ? SCYTHE_ERROR_POINTER : SCYTHE_ERROR_DEVICE,
             error.what());
    }
  });
}

scythe_status scythe_memory_kind(scythe_queue queue, const void *pointer, uint32_t *kind) {
  return guarded(__func__, [&] {
    *required(kind, "kind") =
        check_memory(Queues::at(queue).device, "the pointer", pointer, 0, any_memory);
  });
}

scythe_status scythe_copy_to_device(scythe_queue queue, void *to, const void *from, size_t bytes) {
  return guarded(__func__,
                 [&] { copy(Queues::at(queue), to, device_allocation, from, host_memory, bytes); });
}

scythe_status scythe_copy_to_host(scythe_queue queue, void *to, const void *from, size_t bytes) {
  return guarded(__func__,
                 [&] { copy(Queues::at(queue), to, host_memory, from, device_allocation, bytes); });
}

scythe_status scythe_copy_on_device(scythe_queue queue, void *to, const void *from, size_t bytes) {
  return guarded(__func__, [&] {
    copy(Queues::at(queue), to, device_allocation, from, device_allocation, bytes);
  });
}

scythe_status scythe_fill(scythe_queue queue, void *to, const void *pattern, size_t pattern_bytes,
                          size_t count) {
  return guarded(__func__, [&] {
    Queue &target = Queues::at(queue);
    if (count == 0)
      return;
    if (pattern_bytes == 0)
      refuse(SCYTHE_ERROR_ARGUMENT, "the pattern is empty");
    check_memory(target.device, "the pattern", pattern, pattern_bytes, host_memory);
    check_memory(target.device, "the destination", to, sycl::detail::bytes_of(count, pattern_bytes),
                 any_allocation);

    // SYCL's own fill takes the size of its pattern from a type.
    target.commands.submit([&](sycl::handler &commands) {
      scythe::runtime::CommandGroup &group = *scythe::runtime::Handles::impl(commands);
      group.set_action(scythe::runtime::Fill{to, count});
      std::memcpy(group.reserve_payload(pattern_bytes, 1), pattern, pattern_bytes);
    });
  });
}
