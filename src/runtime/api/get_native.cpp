// `get_native`, for any back end.
#include "runtime/graph/queue.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/memory/buffer.hpp"
#include "runtime/native/interop.hpp"
#include "runtime/native/mirror.hpp"
#include "runtime/native/object.hpp"

#include <sycl/backend.hpp>

using namespace scythe::runtime;
using scythe::backend::Interop;
using scythe::backend::NativeKind;

SCYTHE_BEGIN_SYCL
namespace detail {
namespace {

using Devices = std::vector<Device *>;

/// Where the API counts references, the caller gets one.
template <typename Ask>
NativeHandle hand_out(NativeKind kind, const Device &device, backend name, Ask ask) {
  Interop &interop = interop_of(device, name);
  return call_backend([&] {
    const NativeHandle handle = std::invoke(ask, interop);
    if (handle != 0)
      interop.retain(kind, handle);
    return handle;
  });
}

template <typename Ask>
NativeHandle ask_about(NativeKind kind, const kernel_id &id, const context &owner,
                       const device &target, backend name, Ask ask) {
  Device &worker = Handles::impl(owner)->worker_for(*Handles::impl(target));
  return hand_out(kind, worker, name, [&](Interop &interop) {
    return std::invoke(ask, interop, prepared_kernel(Handles::impl(id)->kernel(), worker));
  });
}

NativeHandle memory_in(backend name, const BufferHandle &subject,
                       const scythe::backend::MemoryShape &shape) {
  Buffer &buffer = *Handles::impl(subject);
  Storage &storage = *buffer.storage();
  Devices devices = devices_of(name);
  if (buffer.lender() != nullptr && buffer.lender()->platform().backend() == name)
    devices = {buffer.lender()};
  const auto user =
      std::ranges::find_if(devices, [&](Device *at) { return storage.replicas().has(at); });
  Device &home = user != devices.end() ? **user : *devices.front();
  const std::shared_ptr<Lane> lane = spare_lane(home);
  buffer.bring_to(*lane);

  return hand_out(
      shape.dimensions != 0 ? NativeKind::image : NativeKind::memory, home, name, [&](Interop &) {
        if (const auto mirror = Mirror::of(storage, home, shape)) {
          lane->wait(lane->issue(mirror->copy_from_replica(storage, *lane)));
          return mirror->handle();
        }
        return to_handle(storage.replicas().address_at(place_for(home))) + buffer.region().offset;
      });
}

} // namespace

NativeHandles handles_in(backend name, const platform &subject) {
  const Devices devices = Handles::impl(subject)->devices();
  if (const NativeHandle handle = interop_of(*devices.front(), name).platform_handle())
    return {handle};
  NativeHandles handles;
  for (const Device *device : devices)
    handles.push_back(hand_out(NativeKind::device, *device, name, &Interop::device_handle));
  return handles;
}

NativeHandles handles_in(backend name, const device &subject) {
  return {hand_out(NativeKind::device, *Handles::impl(subject), name, &Interop::device_handle)};
}

NativeHandles handles_in(backend name, const context &subject) {
  const Devices workers = workers_of(subject);
  NativeHandles handles;
  for (const Device *worker : workers)
    handles.push_back(call_backend([&] { return interop_of(*worker, name).enter_context(); }));
  // This leaves the thread in the first, which is all that most callers see.
  hand_out(NativeKind::context, *workers.front(), name, &Interop::enter_context);
  return handles;
}

NativeHandles handles_in(backend name, const queue &subject) {
  Lane &lane = Handles::impl(subject)->lane();
  return {hand_out(NativeKind::queue, lane.device(), name, [&](Interop &interop) {
    interop.enter_context();
    return interop.handle_of(lane.share_stream());
  })};
}

NativeHandles handles_in(backend name, const event &subject) {
  Event event = Handles::from_public(subject);
  Lane *lane = event.source ? event.source->lane() : nullptr;
  if (lane == nullptr) {
    // It belongs to no device, so any of the back end will do.
    Device *home = Handles::impl(device());
    for (Family &family : all_families())
      if (family.backend() == name && !family.devices().empty())
        home = family.devices().front();
    return {hand_out(NativeKind::event, *home, name, &Interop::completed_event)};
  }
  return {hand_out(NativeKind::event, lane->device(), name, [&](Interop &interop) {
    if (Command *command = event.source->as_command()) {
      command->wait_until_settled();
      event.ticket = command->outcome().ticket;
    }
    return interop.event_for(lane->share_stream(), event.ticket);
  })};
}

NativeHandles handles_in(backend name, const BufferHandle &subject) {
  return {memory_in(name, subject, {Handles::impl(subject)->storage()->bytes()})};
}

NativeHandles handles_in(backend name, const ImageHandle &subject) {
  return {memory_in(name, subject, native_shape_of(ImageInterop::layout_of(subject)))};
}

NativeHandles handles_in(backend name, const BundleHandle &subject) {
  const Device &first = *Handles::impl(subject.get_devices().front());
  interop_of(first, name);
  NativeHandles modules;
  for (const auto &module : Handles::impl(subject)->native_modules)
    modules.push_back(
        hand_out(NativeKind::module, first, name, [&](Interop &) { return module->handle(); }));

  for (const device &target : subject.get_devices())
    for (const kernel_id &id : subject.get_kernel_ids()) {
      if (Handles::impl(id)->native || !subject.has_kernel(id, target))
        continue;
      modules.push_back(ask_about(NativeKind::module, id, subject.get_context(), target, name,
                                  &Interop::module_of));
    }
  return modules;
}

NativeHandles handles_in(backend name, const kernel &subject) {
  const device first = subject.get_kernel_bundle().get_devices().front();
  return {ask_about(NativeKind::kernel, Handles::id_of(subject), subject.get_context(), first, name,
                    &Interop::function_of)};
}

} // namespace detail

bool ext::oneapi::cuda::has_native_event(const event &subject) {
  const Event event = Handles::from_public(subject);
  return event.source && event.source->lane() != nullptr &&
         subject.get_backend() == backend::ext_oneapi_cuda;
}

SCYTHE_END_SYCL
