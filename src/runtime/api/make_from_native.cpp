// `make_*`, for any back end.
#include "runtime/graph/queue.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/memory/buffer.hpp"
#include "runtime/native/context.hpp"
#include "runtime/native/interop.hpp"
#include "runtime/native/mirror.hpp"

#include <sycl/backend.hpp>

using namespace scythe::runtime;
using scythe::backend::Interop;
using scythe::backend::MemoryShape;
using scythe::backend::NativeKind;

SCYTHE_BEGIN_SYCL
namespace detail {
namespace {

using Devices = std::vector<Device *>;

void check_not_null(NativeHandle handle, const char *noun) {
  if (handle == 0)
    fail(errc::invalid, "the native ", noun, " is null");
}

/// The device that stands for a context in which a native object is offered.
Device &home_for(backend name, NativeHandle handle, const char *noun, const context &owner) {
  Device &home = *workers_of(owner).front();
  interop_of(home, name);
  check_not_null(handle, noun);
  return home;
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
  home_for(name, memory, "memory", owner);
  return find_owner(workers_of(owner), name,
                    "the native memory was not allocated on any device of the context",
                    [&](Interop &interop) { return interop.bytes_of(memory) != 0; });
}

/// The last step of an adoption that can fail must come before this.
std::shared_ptr<NativeObject> take(NativeKind kind, const NativeOffer &offer, const Device &home,
                                   const context &owner,
                                   std::vector<std::shared_ptr<void>> parents = {}) {
  parents.push_back(Handles::impl(owner));
  return std::make_shared<NativeObject>(*home.driver().interop(), kind, offer.handle,
                                        offer.ownership, std::move(parents));
}

void adopt_shaped(const BufferHandle &buffer, const NativeOffer &offer, const MemoryShape &shape,
                  Device &home, const context &owner, const event &available) {
  auto opaque =
      call_backend([&] { return home.driver().interop()->adopt_opaque(offer.handle, shape); });
  auto mirror = opaque ? std::make_shared<Mirror>(home, std::move(opaque), shape.bytes) : nullptr;
  Buffer &target = *Handles::impl(buffer);
  target.adopt(offer.handle, std::move(mirror), spare_lane(home),
               without_loan(Handles::from_public(available)));
  target.hold(
      take(shape.dimensions != 0 ? NativeKind::image : NativeKind::memory, offer, home, owner));
}

} // namespace

platform adopt_platform(backend name, NativeHandle handle) {
  check_not_null(handle, "platform");
  const Device &member =
      find_owner(devices_of(name), name,
                 "the native platform does not exist, or ONEAPI_DEVICE_SELECTOR hides it",
                 [&](Interop &interop) { return interop.platform_handle() == handle; });
  return Handles::wrap<platform>(&member.platform());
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

context adopt_context(backend name, const NativeOffer &offer, const async_handler &on_error) {
  for (const device &member : offer.devices)
    interop_of(*Handles::impl(member), name);
  check_not_null(offer.handle, "context");
  std::vector<device> members = offer.devices;
  if (offer.ownership == Ownership::shared && members.empty()) {
    for (Device *candidate : devices_of(name))
      if (call_backend([&] { return interop_of(*candidate, name).is_in_context(offer.handle); }))
        members.push_back(Handles::wrap<device>(candidate));
    if (members.empty())
      fail(errc::invalid, "the native context is not the primary context of any device");
  }

  context plain(members, on_error);
  const Devices &devices = Handles::impl(plain)->devices();
  // A context that came from `get_native` stays the back end's.
  if (call_backend([&] { return interop_of(*devices[0], name).enter_context(); }) == offer.handle)
    return plain;
  return Handles::wrap<context>(std::make_shared<Context>(
      devices, on_error, property_list(),
      std::make_shared<NativeContext>(offer.handle, offer.ownership, devices)));
}

queue adopt_queue(backend name, const NativeOffer &offer, const context &owner,
                  const async_handler &on_error) {
  Devices candidates = workers_of(owner);
  interop_of(*candidates.front(), name);
  for (const device &named : offer.devices) {
    interop_of(*Handles::impl(named), name);
    check_not_null(offer.handle, "queue");
    if (!Handles::impl(owner)->contains(*Handles::impl(named)))
      fail(errc::invalid, "a queue's device must be in its context, and ",
           Handles::impl(named)->info().name, " is not");
    candidates = {&Handles::impl(owner)->worker_for(*Handles::impl(named))};
  }

  std::unique_ptr<scythe::backend::Stream> stream;
  Device &target = find_owner(
      candidates, name,
      "the native queue is not in the primary context of any device of the context",
      [&](Interop &interop) { return (stream = interop.adopt_stream(offer.handle)) != nullptr; });
  const auto made = std::make_shared<Queue>(Handles::impl(owner), target, on_error,
                                            offer.properties, std::move(stream));
  made->hold(take(NativeKind::queue, offer, target, owner));
  return Handles::wrap<queue>(made);
}

event adopt_event(backend name, const NativeOffer &offer, const context &owner) {
  Device &home = home_for(name, offer.handle, "event", owner);
  const std::shared_ptr<Lane> lane = spare_lane(home);
  // It does not hold the context, whose destructor would wait for the very thread that drops it.
  const auto object =
      std::make_shared<NativeObject>(*home.driver().interop(), NativeKind::event, offer.handle,
                                     offer.ownership, std::vector<std::shared_ptr<void>>());
  const Ticket ticket = call_backend([&] {
    return home.driver().interop()->adopt_event(lane->share_stream(), offer.handle, object);
  });
  return Handles::to_public(event_on_loan(lane, ticket, Handles::impl(owner)));
}

BundleHandle adopt_modules(backend name, const std::vector<NativeOffer> &offers,
                           const context &owner) {
  Device &home = *workers_of(owner).front();
  interop_of(home, name);
  for (const NativeOffer &offer : offers)
    check_not_null(offer.handle, "module");
  const std::vector<kernel_id> none;
  BundleHandle bundle(owner, owner.get_devices(), &none);
  for (const NativeOffer &offer : offers)
    Handles::impl(bundle)->native_modules.push_back(take(NativeKind::module, offer, home, owner));
  return bundle;
}

kernel adopt_kernel(backend name, const NativeOffer &offer, const context &owner) {
  Device &home = home_for(name, offer.handle, "kernel", owner);
  std::vector<std::shared_ptr<NativeObject>> modules;
  if (offer.bundle != nullptr) {
    interop_of(*workers_of(offer.bundle->get_context()).front(), name);
    if (offer.bundle->get_context() != owner)
      fail(errc::invalid, "the kernel's bundle belongs to another context");
    modules = Handles::impl(*offer.bundle)->native_modules;
  }
  call_backend([&] { home.driver().interop()->adopt_kernel(offer.handle); });

  const auto id = Handles::wrap<kernel_id>(KernelNames::adopt(
      take(NativeKind::kernel, offer, home, owner, {modules.begin(), modules.end()})));
  const std::vector<kernel_id> none;
  const auto bundle = get_bundle<bundle_state::executable>(owner, owner.get_devices(), &none);
  Handles::impl(bundle)->add(id);
  Handles::impl(bundle)->native_modules = std::move(modules);
  return bundle.get_kernel(id);
}

std::size_t native_bytes(backend name, NativeHandle memory, const context &owner) {
  Interop &interop = interop_of(owner_of_memory(name, memory, owner), name);
  return call_backend([&] { return interop.bytes_of(memory); });
}

void adopt_memory(const BufferHandle &buffer, const NativeOffer &offer, const context &owner,
                  const event &available) {
  adopt_shaped(buffer, offer, {Handles::impl(buffer)->region().bytes},
               owner_of_memory(owner.get_backend(), offer.handle, owner), owner, available);
}

void adopt_image(backend name, const ImageHandle &image, const NativeOffer &offer,
                 const context &owner, const event &available) {
  adopt_shaped(image, offer, native_shape_of(ImageInterop::layout_of(image)),
               home_for(name, offer.handle, "image", owner), owner, available);
}

// Objects that were compiled before there were offers call these.

SCYTHE_API context adopt_context(backend name, NativeHandle handle, const async_handler &on_error) {
  return adopt_context(name, NativeOffer{handle}, on_error);
}
SCYTHE_API queue adopt_queue(backend name, NativeHandle handle, const context &owner,
                             const async_handler &on_error) {
  return adopt_queue(name, NativeOffer{handle}, owner, on_error);
}
SCYTHE_API event adopt_event(backend name, NativeHandle handle, const context &owner) {
  return adopt_event(name, NativeOffer{handle}, owner);
}
SCYTHE_API kernel adopt_kernel(backend name, NativeHandle handle, const context &owner) {
  return adopt_kernel(name, NativeOffer{handle}, owner);
}
// NOLINTNEXTLINE(performance-unnecessary-value-param): its symbol says so
SCYTHE_API BundleHandle adopt_modules(backend name, NativeHandles modules, const context &owner) {
  return adopt_modules(name, offers_of(modules), owner);
}
SCYTHE_API void adopt_memory(const BufferHandle &buffer, NativeHandle memory, const context &owner,
                             const event &available) {
  adopt_memory(buffer, NativeOffer{memory}, owner, available);
}

} // namespace detail
SCYTHE_END_SYCL
