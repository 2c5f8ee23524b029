#include "runtime/api/handles.hpp"
#include "runtime/command_graph/modifiable_graph.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/command_group.hpp"
#include "runtime/process/fork.hpp"

#include <sycl/ext/oneapi/experimental/profiling_tag.hpp>
#include <sycl/queue.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

std::shared_ptr<Queue> make_queue(const std::shared_ptr<Context> &owner, Device &target,
                                  const async_handler &on_error, const property_list &properties) {
  if (!owner->contains(target))
    fail(errc::invalid, "a queue's device must be in its context, and ", target.info().name,
         " is not");
  return std::make_shared<Queue>(owner, owner->worker_for(target), on_error, properties);
}

void check_executing(Queue &subject, const char *action) {
  if (subject.recorder())
    fail(errc::invalid, "cannot ", action,
         " a queue that is recording to a graph; call end_recording first");
}

void check_in_order(const queue &subject, const char *member) {
  if (!subject.is_in_order())
    fail(errc::invalid, member, " needs a queue with property::queue::in_order");
}

/// Submits a group that calls one member of the handler.
template <typename Member, typename... Arguments>
event shortcut(queue &target, detail::Dependencies after, Member member, Arguments... arguments) {
  return target.submit([&](handler &commands) {
    commands.depends_on(after);
    (commands.*member)(arguments...);
  });
}

} // namespace

queue::queue(const context &owner, const device &target, const async_handler &on_error,
             const property_list &properties)
    : Handle(make_queue(Handles::impl(owner), *Handles::impl(target), on_error, properties)) {}

queue::queue(const context &owner, const device &target, const property_list &properties)
    : queue(owner, target, async_handler(), properties) {}

queue::queue(const device &target, const async_handler &on_error, const property_list &properties)
    : queue(target.get_platform().khr_get_default_context(), target, on_error, properties) {}

queue::queue(const device &target, const property_list &properties)
    : queue(target, async_handler(), properties) {}

queue::queue(const async_handler &on_error, const property_list &properties)
    : queue(device(), on_error, properties) {}

queue::queue(const property_list &properties) : queue(async_handler(), properties) {}

queue::queue() : queue(property_list()) {}

backend queue::get_backend() const noexcept { return impl_->device().platform().backend(); }

context queue::get_context() const { return Handles::wrap<context>(impl_->context()); }

device queue::get_device() const { return Handles::wrap<device>(&impl_->device().original()); }

const property_list &queue::properties() const noexcept { return impl_->properties(); }

context info::queue::context::of(const sycl::queue &subject) { return subject.get_context(); }

device info::queue::device::of(const sycl::queue &subject) { return subject.get_device(); }

event queue::submit_group(detail::Callback<void, handler &> describe) {
  check_not_forked();
  CommandGroup group(*impl_, impl_->recorder());
  auto commands = Handles::wrap<handler>(&group);
  describe(commands);
  return Handles::to_public(group.submit());
}

void queue::wait() {
  check_executing(*impl_, "wait for");
  impl_->lane().wait_for_all();
}

// Every command is given to its device as soon as it can be.
void queue::khr_flush() const { check_executing(*impl_, "flush"); }

void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

void queue::throw_asynchronous() { impl_->lane().deliver_errors(); }

bool queue::khr_empty() const {
  return !impl_->lane().is_holding_back() && impl_->lane().issued().is_complete();
}

event queue::memcpy(void *destination, const void *source, std::size_t bytes, Dependencies after) {
  void (handler::*const plain_copy)(void *, const void *, std::size_t) = &handler::memcpy;
  return shortcut(*this, after, plain_copy, destination, source, bytes);
}

event queue::memset(void *destination, int value, std::size_t bytes, Dependencies after) {
  return shortcut(*this, after, &handler::memset, destination, value, bytes);
}

event queue::prefetch(const void *address, std::size_t bytes, Dependencies after) {
  return shortcut(*this, after, &handler::prefetch, address, bytes);
}

event queue::mem_advise(const void *address, std::size_t bytes, int advice, Dependencies after) {
  return shortcut(*this, after, &handler::mem_advise, address, bytes, advice);
}

event queue::ext_oneapi_memcpy2d(void *destination, std::size_t destination_pitch,
                                 const void *source, std::size_t source_pitch, std::size_t width,
                                 std::size_t height, Dependencies after) {
  return shortcut(*this, after, &handler::ext_oneapi_memcpy2d, destination, destination_pitch,
                  source, source_pitch, width, height);
}

event queue::ext_oneapi_memset2d(void *destination, std::size_t pitch, int value, std::size_t width,
                                 std::size_t height, Dependencies after) {
  return shortcut(*this, after, &handler::ext_oneapi_memset2d, destination, pitch, value, width,
                  height);
}

event queue::ext_oneapi_submit_barrier() {
  return submit([](handler &commands) { commands.ext_oneapi_barrier(); });
}

event queue::ext_oneapi_submit_barrier(Dependencies events) {
  return submit([&](handler &commands) { commands.ext_oneapi_barrier(events); });
}

std::optional<event> queue::ext_oneapi_get_last_event() const {
  check_in_order(*this, "ext_oneapi_get_last_event");
  const auto graph = impl_->recorder();
  Event last = graph ? graph->last_recorded_by(*impl_) : impl_->lane().last_in_order();
  return last.source ? std::optional(Handles::to_public(std::move(last))) : std::nullopt;
}

void queue::ext_oneapi_set_external_event(const event &external) {
  check_in_order(*this, "ext_oneapi_set_external_event");
  ext_oneapi_submit_barrier(external);
}

event ext::oneapi::experimental::submit_profiling_tag(const queue &target) {
  return queue(target).submit([](handler &commands) {
    commands.ext_oneapi_barrier();
    Handles::impl(commands)->ask_for_times();
  });
}

SCYTHE_END_SYCL
