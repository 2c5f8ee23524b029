// Who destroys a native object that the user handed over, and when.
#pragma once

#include "runtime/backend_interop.hpp"
#include "runtime/devices/context.hpp"
#include "runtime/graph/event.hpp"

#include <sycl/detail/native_handle.hpp>

#include <mutex>

namespace scythe::runtime {

using sycl::detail::Ownership;

class NativeObject {
public:
  /// `parents` are what must be destroyed after it, such as its context.
  NativeObject(backend::Interop &interop, backend::NativeKind kind, backend::NativeHandle handle,
               Ownership ownership, std::vector<std::shared_ptr<void>> parents);
  NativeObject(const NativeObject &) = delete;
  NativeObject &operator=(const NativeObject &) = delete;
  /// If the object is the runtime's, destroys it once its uses have ended.
  ~NativeObject();

  backend::NativeHandle handle() const { return handle_; }

  void note_use(const Event &event);
  /// If the user kept the object, and may now destroy it, waits for its uses to end.
  void end_loan();

private:
  backend::Interop &interop_;
  const backend::NativeKind kind_;
  const backend::NativeHandle handle_;
  const bool is_kept_;
  const bool is_owned_;
  std::vector<std::shared_ptr<void>> parents_;
  std::mutex mutex_;
  Events uses_;
};

/// The user's event for a native one. When its last copy dies, the lane lets go of that.
Event event_on_loan(const std::shared_ptr<Lane> &lane, Ticket ticket,
                    std::shared_ptr<Context> context);
/// The same event, for the runtime to hold without counting as such a copy.
Event without_loan(Event event);

} // namespace scythe::runtime
