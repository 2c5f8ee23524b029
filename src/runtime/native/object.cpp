#include "runtime/native/object.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"

#include <utility>

namespace scythe::runtime {

NativeObject::NativeObject(backend::Interop &interop, backend::NativeKind kind,
                           backend::NativeHandle handle, Ownership ownership,
                           std::vector<std::shared_ptr<void>> parents)
    : interop_(interop), kind_(kind), handle_(handle), is_kept_(ownership == Ownership::kept),
      is_owned_(ownership == Ownership::transferred ||
                call_backend([&] { return interop.retain(kind, handle); })),
      parents_(std::move(parents)) {}

NativeObject::~NativeObject() {
  if (!is_owned_)
    return;
  print_errors_of("while destroying a native object", [this] {
    run_after(std::move(uses_),
              [&interop = interop_, kind = kind_, handle = handle_, parents = std::move(parents_)] {
                call_backend([&] { interop.release(kind, handle); });
              });
  });
}

void NativeObject::note_use(const Event &event) {
  if (!is_kept_ && !is_owned_)
    return;
  const std::lock_guard lock(mutex_);
  // A lane's tickets complete in order.
  std::erase_if(uses_, [&](const Event &earlier) {
    return (earlier.source == event.source && earlier.ticket <= event.ticket) ||
           earlier.is_complete();
  });
  uses_.push_back(event);
}

void NativeObject::end_loan() {
  if (!is_kept_)
    return;
  const std::lock_guard lock(mutex_);
  for (const Event &use : std::exchange(uses_, {}))
    use.wait();
  parents_.clear();
}

Event event_on_loan(const std::shared_ptr<Lane> &lane, Ticket ticket,
                    std::shared_ptr<Context> context) {
  auto end = [context = std::move(context), lane = lane](Lane *) mutable {
    print_errors_of("while destroying an event", [&] {
      backend::Interop &interop = *lane->device().driver().interop();
      backend::Stream &stream = lane->share_stream();
      const bool has_dependants = lane.use_count() > 1;
      call_backend([&] { has_dependants ? interop.relay_event(stream) : interop.let_go(stream); });
    });
    lane.reset();
    context.reset();
  };
  return {std::shared_ptr<Lane>(lane.get(), std::move(end)), ticket};
}

Event without_loan(Event event) {
  if (Lane *lane = event.source ? event.source->lane() : nullptr;
      lane && lane == event.source.get())
    event.source = lane->shared_from_this();
  return event;
}

} // namespace scythe::runtime
