#include "runtime/memory/buffer.hpp"
#include "runtime/errors.hpp"
#include "runtime/sizes.hpp"

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace detail {
namespace {

std::size_t checked_bytes(const Window &whole) {
  if (bytes_in(whole) > PTRDIFF_MAX)
    fail(errc::memory_allocation, "a buffer of range ", show(whole.size, whole.dimensions),
         " with elements of ", whole.element_size, " bytes is larger than any memory");
  return bytes_in(whole);
}

Region region_within(const Buffer &parent, const Window &part) {
  if (parent.is_sub_buffer())
    fail(errc::invalid, "a sub-buffer cannot have sub-buffers; take them from its parent");
  check_bounds(part, "a sub-buffer");
  if (!is_contiguous(part))
    fail(errc::invalid, "a sub-buffer of range ", show(part.size, part.dimensions),
         " is not contiguous in a buffer of range ", show(part.extent, part.dimensions),
         "; use a ranged accessor");
  return region_of(part);
}

} // namespace

BufferHandle::BufferHandle(const Window &whole, BufferSource source,
                           const property_list &properties)
    : Handle(std::make_shared<Buffer>(checked_bytes(whole), std::move(source), properties)) {}

BufferHandle::BufferHandle(const BufferHandle &parent, const Window &part)
    : Handle(std::make_shared<Buffer>(parent.impl_, region_within(*parent.impl_, part))) {}

bool BufferHandle::is_sub_buffer() const { return impl_->is_sub_buffer(); }

void BufferHandle::set_write_back(bool flag) { impl_->set_write_back(flag); }

void *BufferHandle::initial_contents() {
  impl_->storage()->mark_initialised();
  return impl_->storage()->replicas().address_at(host_place);
}

void BufferHandle::send_final_data_to(std::function<void(const void *)> receive) {
  impl_->set_final_data(std::move(receive));
}

void BufferHandle::check_reinterpretation(const Window &whole) const {
  if (bytes_in(whole) != impl_->region().bytes)
    fail(errc::invalid, "cannot reinterpret a buffer of ", impl_->region().bytes,
         " bytes as range ", show(whole.size, whole.dimensions), " with elements of ",
         whole.element_size, " bytes");
}

const property_list &BufferHandle::properties() const noexcept { return impl_->properties(); }

} // namespace detail
SCYTHE_END_SYCL
