// `get_native` and `make_*`, for any back end.
#include "runtime/devices/interop.hpp"
#include "runtime/api/handles.hpp"
#include "runtime/graph/queue.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/kernels/registry.hpp"
#include "runtime/memory/buffer.hpp"

#include <sycl/backend.hpp>

using namespace scythe::runtime;
using scythe::backend::Interop;

SCYTHE_BEGIN_SYCL
namespace detail {
namespace {

using Devices = std::vector<Device *>;

Devices devices_of(backend name) {
  for (Platform &platform : all_platforms())
    if (platform.backend() == name && !platform.devices().empty())
      return platform.devices();
  fail(errc::backend_mismatch, "there is no device of backend::", name,
       describe_available_devices());
}

const Devices &devices_of(const context &owner) { return Handles::impl(owner)->devices(); }

template <typename Ask> NativeHandles ask_each(const Devices &devices, backend name, Ask ask) {
  NativeHandles handles;
  for (const Device *device : devices)
    handles.push_back(call_backend([&] { return std::invoke(ask, interop_of(*device, name)); }));
  return handles;
}

/// The first device whose `Interop` passes the test. `otherwise` is the error if none does.
template <typename Test>
Device &find_owner(const Devices &devices, backend name, const char *otherwise, Test test) {
  for (Device *device : devices)
    if (call_backend([&] { return test(interop_of(*device, name)); }))
      return *device;
  fail(errc::invalid, otherwise);
}

Device &owner_of_memory(backend name, NativeHandle memory, const context &owner) {
  return find_owner(
      devices_of(owner), name, "the native memory was not allocated on any device of the context",
      [&](Interop &interop) { return interop.bytes_from(reinterpret_cast<void *>(memory)) != 0; });
}

/// For work that belongs to no queue.
std::shared_ptr<Lane> spare_lane(Device &device) { return Lane::create(device, false, nullptr); }

template <typename Ask>
NativeHandle ask_about(const kernel_id &id, const device &target, backend name, Ask ask) {
  Device &device = *Handles::impl(target);
  Interop &interop = interop_of(device, name);
  return std::invoke(ask, interop, prepared_kernel(Handles::impl(id)->kernel(), device));
}

} // namespace

NativeHandles handles_in(backend name, const platform &subject) {
  return ask_each(Handles::impl(subject)->devices(), name, &Interop::device_handle);
}

NativeHandles handles_in(backend name, const device &subject) {
  return ask_each({Handles::impl(subject)}, name, &Interop::device_handle);
}

NativeHandles handles_in(backend name, const context &subject) {
  // Backwards, to leave the thread in the first, which is all that most callers see.
  const Devices &devices = devices_of(subject);
  NativeHandles handles =
      ask_each({devices.rbegin(), devices.rend()}, name, &Interop::enter_context);
  std::ranges::reverse(handles);
  return handles;
}

NativeHandles handles_in(backend name, const queue &subject) {
  Lane &lane = Handles::impl(subject)->lane();
  return ask_each({&lane.device()}, name, [&](Interop &interop) {
    interop.enter_context();
    return interop.handle_of(lane.share_stream());
  });
}

NativeHandles handles_in(backend name, const event &subject) {
  Event event = Handles::from_public(subject);
  Lane *lane = event.source ? event.source->lane() : nullptr;
  Interop &interop = interop_of(lane != nullptr ? lane->device() : *Handles::impl(device()), name);
  if (lane == nullptr)
    return {0};
  if (Command *command = event.source->as_command()) {
    command->wait_until_settled();
    event.ticket = command->outcome().ticket;
  }
  return {call_backend([&] { return interop.event_for(lane->share_stream(), event.ticket); })};
}

NativeHandles handles_in(backend name, const BufferHandle &subject) {
  Buffer &buffer = *Handles::impl(subject);
  Replicas &replicas = buffer.storage()->replicas();
  const Devices devices = devices_of(name);
  const auto user = std::ranges::find_if(devices, [&](Device *at) { return replicas.has(at); });
  Device &home = user != devices.end() ? **user : *devices.front();
  buffer.bring_to(*spare_lane(home));
  return {reinterpret_cast<NativeHandle>(replicas.address_at(&home)) + buffer.region().offset};
}

NativeHandles handles_in(backend name, const BundleHandle &subject) {
  NativeHandles modules = Handles::impl(subject)->native_modules;
  for (const device &target : subject.get_devices()) {
    interop_of(*Handles::impl(target), name);
    for (const kernel_id &id : subject.get_kernel_ids())
      if (subject.has_kernel(id, target))
        modules.push_back(ask_about(id, target, name, &Interop::module_of));
  }
  return modules;
}

NativeHandles handles_in(backend name, const kernel &subject) {
  const device first = subject.get_kernel_bundle().get_devices().front();
  return {ask_about(Handles::id_of(subject), first, name, &Interop::function_of)};
}

platform adopt_platform(backend name, const std::vector<int> &devices) {
  for (const int handle : devices)
    adopt_device(name, handle);
  return Handles::wrap<platform>(&devices_of(name).front()->platform());
}

device adopt_device(backend name, NativeHandle handle) {
  return Handles::wrap<device>(
      &find_owner(devices_of(name), name,
                  "the native device does not exist, or ONEAPI_DEVICE_SELECTOR hides it",
                  [&](Interop &interop) { return interop.device_handle() == handle; }));
}

context adopt_context(backend name, NativeHandle handle, const async_handler &on_error) {
  Device &member = find_owner(devices_of(name), name,
                              "the native context is not the primary context of any device",
                              [&](Interop &interop) { return interop.enter_context() == handle; });
  return context(Handles::wrap<device>(&member), on_error);
}

queue adopt_queue(backend name, NativeHandle handle, const context &owner,
                  const async_handler &on_error) {
  std::unique_ptr<scythe::backend::Stream> stream;
  Device &target = find_owner(
      devices_of(owner), name,
      "the native queue is not in the primary context of any device of the context",
      [&](Interop &interop) { return (stream = interop.adopt_stream(handle)) != nullptr; });
  return Handles::wrap<queue>(std::make_shared<Queue>(
      Handles::impl(owner), target, on_error, property::queue::in_order(), std::move(stream)));
}

event adopt_event(backend name, NativeHandle handle, const context &owner) {
  Device &home = *devices_of(owner).front();
  Interop &interop = interop_of(home, name);
  if (handle == 0)
    fail(errc::invalid, "the native event is null");
  const std::shared_ptr<Lane> lane = spare_lane(home);
  return Handles::to_public(
      {lane, call_backend([&] { return interop.adopt_event(lane->share_stream(), handle); })});
}

BundleHandle adopt_modules(backend name, NativeHandles modules, const context &owner) {
  interop_of(*devices_of(owner).front(), name);
  if (std::ranges::count(modules, 0) != 0)
    fail(errc::invalid, "a native module is null");
  const std::vector<kernel_id> none;
  BundleHandle bundle(owner, owner.get_devices(), &none);
  Handles::impl(bundle)->native_modules = std::move(modules);
  return bundle;
}

kernel adopt_kernel(backend name, NativeHandle handle, const context &owner) {
  interop_of(*devices_of(owner).front(), name);
  if (handle == 0)
    fail(errc::invalid, "the native kernel is null");
  const std::vector<kernel_id> ids{Handles::wrap<kernel_id>(KernelNames::adopt(handle))};
  return get_kernel_bundle<bundle_state::executable>(owner, ids).get_kernel(ids.front());
}

std::size_t native_bytes(backend name, NativeHandle memory, const context &owner) {
  Interop &interop = interop_of(owner_of_memory(name, memory, owner), name);
  return call_backend([&] { return interop.bytes_from(reinterpret_cast<void *>(memory)); });
}

void adopt_memory(const BufferHandle &buffer, NativeHandle memory, const context &owner,
                  const event &available) {
  Handles::impl(buffer)->adopt(reinterpret_cast<void *>(memory),
                               spare_lane(owner_of_memory(owner.get_backend(), memory, owner)),
                               Handles::from_public(available));
}

} // namespace detail

bool ext::oneapi::cuda::has_native_event(const event &subject) {
  const Event event = Handles::from_public(subject);
  return event.source && event.source->lane() != nullptr &&
         subject.get_backend() == backend::ext_oneapi_cuda;
}

SCYTHE_END_SYCL
