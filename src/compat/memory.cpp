#include <scythe/compat/memory.hpp>

namespace scythe::compat {
namespace {

using sycl::usm::alloc;

constexpr std::size_t allocation_alignment = 256;
/// A sector of NVIDIA's caches, and what its texture units ask of a row.
constexpr std::size_t row_alignment = 32;

std::optional<Residence> find_in(const sycl::context &context, const void *pointer) {
  const alloc kind = sycl::get_pointer_type(pointer, context);
  if (kind == alloc::unknown)
    return std::nullopt;
  return Residence{kind, sycl::get_pointer_device(pointer, context)};
}

void release_in(const sycl::context &context, void *pointer) {
  if (!release_buffer(pointer))
    sycl::free(pointer, context);
}

} // namespace

void *allocate_bytes(Mode mode, std::size_t bytes, const sycl::queue &queue) {
  return mode == Mode::buffer_mode ? allocate_buffer(bytes)
                                   : sycl::aligned_alloc_device(allocation_alignment, bytes, queue);
}

pitched_data allocate_pitched(Mode mode, const sycl::range<3> &extent, const sycl::queue &queue) {
  const std::size_t units = extent[0] / row_alignment + (extent[0] % row_alignment != 0);
  const std::size_t pitch = saturating_product(units, row_alignment);
  const std::size_t bytes = saturating_product(saturating_product(pitch, extent[1]), extent[2]);
  return {allocate_bytes(mode, bytes, queue), pitch, extent[0], extent[1]};
}

void release(void *pointer, const sycl::queue &queue) { release_in(queue.get_context(), pointer); }

sycl::event release_after(const std::vector<void *> &pointers,
                          const std::vector<sycl::event> &events, sycl::queue &queue) {
  return queue.submit([&](sycl::handler &commands) {
    commands.depends_on(events);
    commands.host_task([pointers, context = queue.get_context()] {
      for (void *pointer : pointers)
        release_in(context, pointer);
    });
  });
}

std::optional<Residence> find_usm(const void *pointer, const sycl::queue &queue) {
  const sycl::context own = queue.get_context();
  std::optional<Residence> found = find_in(own, pointer);
  for (unsigned id = 0; !found && id < device_count(); ++id)
    if (const sycl::context other = device_at(id).get_context(); other != own)
      found = find_in(other, pointer);
  return found;
}

void pointer_attributes::init(const void *pointer, const sycl::queue &queue) {
  *this = {};
  const std::optional<Residence> found = is_buffer_pointer(pointer)
                                             ? Residence{alloc::device, queue.get_device()}
                                             : find_usm(pointer, queue);
  if (!found)
    return;
  pointer_ = pointer;
  kind_ = found->kind;
  device_id_ = compat::get_device_id(found->device);
}

void pointer_attributes::get(unsigned count, const type *wanted, void **results,
                             const void *pointer) {
  pointer_attributes found;
  found.init(pointer);
  for (unsigned i = 0; i < count; ++i) {
    const auto give = [&]<typename T>(T value) { *static_cast<T *>(results[i]) = value; };
    switch (wanted[i]) {
    case type::memory_type:
      give(static_cast<int>(found.get_memory_type()));
      break;
    case type::device_pointer:
      give(found.get_device_pointer());
      break;
    case type::host_pointer:
      give(found.get_host_pointer());
      break;
    case type::is_managed:
      give(static_cast<unsigned>(found.is_memory_shared()));
      break;
    case type::device_id:
      give(found.get_device_id());
      break;
    case type::unsupported:
      results[i] = nullptr;
    }
  }
}

pointer_access_attribute get_pointer_attribute(const sycl::queue &queue, const void *pointer) {
  using enum pointer_access_attribute;
  if (is_buffer_pointer(pointer))
    return device_only;
  const std::optional<Residence> found = find_usm(pointer, queue);
  return !found ? host_only : found->kind == alloc::device ? device_only : host_device;
}

} // namespace scythe::compat
