#include <scythe/compat/images/external.hpp>

#include "../text.hpp"
#include "array.hpp"

#include <algorithm>
#include <unistd.h>

namespace scythe::compat::experimental {
namespace {

using bindless::external_semaphore_handle_type;

constexpr unsigned dedicated_flag = 1;
/// Read-only, write-discard, surface access and gather.
constexpr unsigned register_flags = 0xf;

void check_flags(unsigned flags, unsigned known, const char *owner) {
  if ((flags & ~known) != 0)
    refuse(text("the flags ", flags & ~known, " mean nothing for ", owner));
}

/// Closes the descriptor if the import will not get as far.
template <typename Type>
void check_handle(const ExternalHandle<Type> &handle, unsigned known, const char *owner) {
  if (handle.get_fd_handle() < 0)
    refuse(text("cannot import ", owner, " without a descriptor; call set_fd_handle"));
  if ((handle.get_flags() & ~known) != 0)
    close(handle.get_fd_handle());
  check_flags(handle.get_flags(), known, owner);
}

void check_state(const external_mem_wrapper_base &resource, bool should_be_mapped) {
  if (resource.is_mapped() != should_be_mapped)
    refuse(should_be_mapped ? "the resource is not mapped; call map_resources first"
                            : "the resource is already mapped; call unmap_resources first");
}

} // namespace

external_sem_wrapper::external_sem_wrapper(bindless::external_semaphore semaphore,
                                           external_semaphore_handle_type type,
                                           const sycl::queue &home)
    : name_(semaphore.raw_handle, {home.get_device(), home.get_context()}), type_(type) {}

void external_sem_wrapper::Release::operator()(sycl::detail::ExternalSemaphoreName *name) const {
  report_errors_of([&] { bindless::release_external_semaphore({name, {}}, device, context); });
}

void import_external_memory(bindless::external_mem *memory,
                            const external_mem_handle_desc *handle) {
  using enum bindless::external_mem_allocation;
  check_handle(*handle, dedicated_flag, "external memory");
  *memory = bindless::import_external_memory(
      {{handle->get_fd_handle()}, handle->get_handle_type(), handle->get_res_size()},
      handle->get_flags() == dedicated_flag ? dedicated : shared, current_queue());
}

void import_external_semaphore(external_sem_wrapper **semaphore,
                               const external_sem_handle_desc *handle) {
  check_handle(*handle, 0, "an external semaphore");
  const auto type = handle->get_handle_type();
  *semaphore = new external_sem_wrapper(bindless::import_external_semaphore<bindless::resource_fd>(
                                            {{handle->get_fd_handle()}, type}, current_queue()),
                                        type);
}

void submit_semaphores(sycl::queue &queue, bool signals, external_sem_wrapper *const *semaphores,
                       const external_sem_params *values, unsigned count) {
  const auto is_timeline = [&](unsigned i) {
    return semaphores[i]->get_handle_type() == external_semaphore_handle_type::timeline_fd;
  };
  for (unsigned i = 0; i < count; ++i)
    if (semaphores[i] == nullptr || (is_timeline(i) && values == nullptr))
      refuse(text("semaphore ", i, " of ", count, " is null, or is a timeline and has no value"));

  for (unsigned i = 0; i < count; ++i) {
    const auto submit = [&](auto... value) {
      if (signals)
        queue.ext_oneapi_signal_external_semaphore(semaphores[i]->get(), value...);
      else
        queue.ext_oneapi_wait_external_semaphore(semaphores[i]->get(), value...);
    };
    if (is_timeline(i))
      submit(std::uint64_t{values[i].get_value()});
    else
      submit();
  }
}

external_mem_wrapper_base::external_mem_wrapper_base(bindless::external_mem memory, unsigned flags)
    : _res_reg_flags(flags), _res_external_mem(memory) {
  check_flags(flags, register_flags, "a resource");
}

external_mem_wrapper_base::~external_mem_wrapper_base() = default;

void external_mem_wrapper_base::map_resource(const sycl::queue &queue) {
  check_state(*this, false);
  if (_res_is_buffer) {
    pointer_.reset(
        map_external_linear_memory(_res_external_mem, _res_offset_bytes, _res_size_bytes, queue),
        [device = queue.get_device(), context = queue.get_context()](void *start) {
          report_errors_of([&] { bindless::unmap_external_linear_memory(start, device, context); });
        });
  } else {
    array_ = std::make_unique<image_mem_wrapper>(
        _res_img_desc,
        map_external_image_memory(_res_external_mem, _res_offset_bytes, _res_img_desc, queue),
        queue);
  }
}

void external_mem_wrapper_base::unmap_resource(sycl::queue queue) {
  check_state(*this, true);
  queue.wait();
  pointer_.reset();
  array_.reset();
}

void external_mem_wrapper_base::check_use(bool as_buffer) const {
  if (as_buffer != _res_is_buffer)
    refuse(as_buffer ? "the resource is an image, so it has no pointer"
                     : "the resource is a buffer, so it has no array");
  check_state(*this, true);
}

void external_mem_wrapper_base::get_mapped_pointer(void **pointer, std::size_t *bytes) const {
  check_use(true);
  if (pointer != nullptr)
    *pointer = pointer_.get();
  if (bytes != nullptr)
    *bytes = _res_size_bytes;
}

image_mem_wrapper *external_mem_wrapper_base::get_mapped_mipmapped_array() const {
  check_use(false);
  return array_.get();
}

image_mem_wrapper *external_mem_wrapper_base::get_sub_resource_mapped_array(unsigned layer,
                                                                            unsigned level) const {
  return get_mapped_mipmapped_array()->get_layer(layer, level);
}

// The others delegate to this one, so the memory is released if they throw.
external_mem_wrapper::external_mem_wrapper(const external_mem_handle_desc &handle, unsigned flags)
    : external_mem_wrapper_base({}, 0) {
  experimental::import_external_memory(&_res_external_mem, &handle);
  _res_reg_flags = flags;
}

external_mem_wrapper::external_mem_wrapper(const external_mem_handle_desc &handle,
                                           const external_mem_buf_desc &buffer, unsigned flags)
    : external_mem_wrapper(handle, flags) {
  check_flags(flags, register_flags, "a resource");
  check_flags(buffer.get_flags(), 0, "an external buffer");
  _res_is_buffer = true;
  _res_size_bytes = buffer.get_res_size();
  _res_offset_bytes = buffer.get_mem_offset();
}

external_mem_wrapper::external_mem_wrapper(const external_mem_handle_desc &handle,
                                           const external_mem_img_desc &image, unsigned flags)
    : external_mem_wrapper(handle, flags) {
  check_flags(flags, register_flags, "a resource");
  _res_img_desc = image.describe();
  _res_offset_bytes = image.get_mem_offset();
}

external_mem_wrapper::~external_mem_wrapper() {
  report_errors_of([this] { release_external_memory(_res_external_mem, device_, context_); });
}

external_mem_handle_desc external_mem_wrapper::handle_of(int descriptor, std::size_t bytes) {
  external_mem_handle_desc handle;
  handle.set_fd_handle(descriptor);
  handle.set_res_size(bytes);
  return handle;
}

void change_mappings(sycl::queue &queue, bool maps,
                     const std::vector<external_mem_wrapper_base *> &resources) {
  for (external_mem_wrapper_base *resource : resources) {
    if (resource == nullptr || std::ranges::count(resources, resource) > 1)
      refuse("one of the resources is null, or is listed twice");
    check_state(*resource, !maps);
  }
  try {
    for (external_mem_wrapper_base *resource : resources)
      maps ? resource->map_resource(queue) : resource->unmap_resource(queue);
  } catch (...) {
    for (external_mem_wrapper_base *resource : resources)
      if (resource->is_mapped())
        resource->unmap_resource(queue);
    throw;
  }
}

} // namespace scythe::compat::experimental
