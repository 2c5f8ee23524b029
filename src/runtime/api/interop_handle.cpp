// Host tasks and native commands, and the handle that they are given.
#include "runtime/api/handles.hpp"
#include "runtime/graph/command_group.hpp"
#include "runtime/native/interop.hpp"
#include "runtime/native/mirror.hpp"

#include <sycl/detail/image_objects/access.hpp>
#include <sycl/handler.hpp>

#include <cstring>
#include <utility>

namespace scythe::runtime {

struct InteropScope {
  /// First, so that it outlasts the task.
  LibraryUse library;
  std::unique_ptr<sycl::detail::HostTask> task;
  std::shared_ptr<Lane> lane;
  std::vector<std::shared_ptr<Access>> accesses;
  bool is_native_command;
  std::atomic<bool> has_shown_stream = false;
  /// The mirrors that the task has been shown, and what through.
  std::map<std::shared_ptr<Mirror>, std::vector<const Access *>> shown{};

  void run() {
    if (backend::Interop *interop = lane->device().driver().interop())
      call_backend([&] { interop->enter_context(); });
    task->run(Handles::wrap<sycl::interop_handle>(this));
    for (const auto &[mirror, views] : std::exchange(shown, {}))
      if (std::ranges::any_of(views, [](const Access *view) { return view->use().writes; })) {
        issue(mirror->copy_to_replica(views.front()->storage(), *lane));
        has_shown_stream = true;
      }
  }

  const Access &access_of(sycl::backend name, const sycl::detail::AccessorHandle &view) const {
    interop_of(lane->device(), name);
    const Access *access = Handles::record_of(view);
    if (std::ranges::count(accesses, access, &std::shared_ptr<Access>::get) == 0)
      fail(errc::invalid, "get_native_mem needs an accessor of the task's own command group; pass "
                          "it to handler::require first");
    return *access;
  }

  backend::NativeHandle handle_for(const Access &access, const backend::MemoryShape &shape) {
    const auto mirror = Mirror::of(access.storage(), lane->device(), shape);
    if (!mirror)
      return sycl::detail::to_handle(access.address_at(place_for(lane->device())));
    if (!shown.contains(mirror))
      lane->wait(issue(mirror->copy_from_replica(access.storage(), *lane)));
    shown[mirror].push_back(&access);
    return mirror->handle();
  }

  /// A native command runs while its lane is locked.
  Ticket issue(const Operation &operation) {
    return is_native_command
               ? call_backend([&] { return operation.issue(lane->device(), lane->stream()); })
               : lane->issue(operation);
  }
};

} // namespace scythe::runtime

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

std::shared_ptr<InteropScope> scope_for(CommandGroup &group, std::unique_ptr<detail::HostTask> task,
                                        bool is_native_command) {
  group.end_capture();
  // The task's table of virtual functions is in the library that has its code.
  const void *table = nullptr;
  std::memcpy(static_cast<void *>(&table), static_cast<const void *>(task.get()), sizeof table);
  // A graph keeps its tasks whether or not they will run, so nothing may wait for them to go.
  LibraryUse library = group.makes_node() ? nullptr : use_library_of(table);
  return std::make_shared<InteropScope>(std::move(library), std::move(task),
                                        group.queue().lane().shared_from_this(), group.accesses(),
                                        is_native_command);
}

} // namespace

void handler::set_host_task(std::unique_ptr<detail::HostTask> task) {
  impl_->set_host_work([scope = scope_for(*impl_, std::move(task), false)] {
    scope->run();
    // Whatever waits for the task, on any queue, expects its native work to be done too.
    if (scope->has_shown_stream)
      scope->lane->issued().wait();
  });
}

void handler::set_native_command(std::unique_ptr<detail::HostTask> task) {
  // With no native queue to put work on, the task can only do the work itself.
  // Nor can a graph's node know the queue that will run it.
  if (impl_->queue().device().driver().interop() == nullptr || impl_->makes_node())
    set_host_task(std::move(task));
  else
    impl_->set_action(
        NativeCommand{[scope = scope_for(*impl_, std::move(task), true)] { scope->run(); }});
  impl_->describe_as(node_type::native_command);
}

backend interop_handle::get_backend() const noexcept {
  return scope_->lane->device().platform().backend();
}

detail::NativeHandle interop_handle::queue_in(backend name) const {
  auto &interop = interop_of(scope_->lane->device(), name);
  scope_->has_shown_stream = true;
  return interop.handle_of(scope_->lane->share_stream());
}

detail::NativeHandle interop_handle::device_in(backend name) const {
  return interop_of(scope_->lane->device(), name).device_handle();
}

detail::NativeHandle interop_handle::context_in(backend name) const {
  return call_backend([&] { return interop_of(scope_->lane->device(), name).enter_context(); });
}

detail::NativeHandle interop_handle::memory_in(backend name,
                                               const detail::AccessorHandle &view) const {
  const Access &access = scope_->access_of(name, view);
  return scope_->handle_for(access, {access.storage().bytes()});
}

detail::NativeHandle interop_handle::image_in(backend name, const detail::ImageAccess &view) const {
  const Access &access = scope_->access_of(name, view.handle_);
  return scope_->handle_for(access, native_shape_of(view.layout_));
}

SCYTHE_END_SYCL
