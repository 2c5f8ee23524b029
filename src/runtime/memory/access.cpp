#include "runtime/memory/access.hpp"

#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"

#include <sycl/properties.hpp>

#include <utility>

namespace scythe::runtime {

void Access::check_context(const std::shared_ptr<Context> &context) const {
  using sycl::property::buffer::context_bound;
  if (buffer_properties_.has_property<context_bound>() &&
      Handles::impl(buffer_properties_.get_property<context_bound>().get_context()) != context)
    fail(errc::invalid, "the buffer is context_bound, and this queue has another context");
}

void Access::hold(std::shared_ptr<Buffer> buffer) {
  held_buffer_ = std::move(buffer);
  Events earlier;
  {
    const auto lock = Storage::lock_all();
    storage_->prepare(use_, host_place, nullptr, earlier);
    storage_->record(use_, host_place, hold_.emplace().event());
  }
  for (const Event &event : earlier)
    event.wait();
}

void Access::retain() {
  if (accessors_++ == 0)
    self_ = shared_from_this();
}

void Access::release() {
  if (--accessors_ == 0)
    std::exchange(self_, nullptr).reset();
}

} // namespace scythe::runtime
