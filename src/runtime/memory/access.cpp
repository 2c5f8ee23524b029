#include "runtime/memory/access.hpp"

#include "runtime/errors.hpp"

#include <utility>

namespace scythe::runtime {

void Access::hold(std::shared_ptr<Buffer> buffer) {
  if (storage_->unfinished_graphs != 0)
    fail(errc::invalid, "a host accessor cannot wait for the nodes that use its buffer; finalize "
                        "or destroy their graph first");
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
