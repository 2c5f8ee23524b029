#include "runtime/native/context.hpp"

#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"
#include "runtime/memory/storage.hpp"

#include <list>

namespace scythe::runtime {
namespace {

/// Like every device, a twin lives until the process ends.
Device &make_twin(Device &original, std::unique_ptr<backend::Device> driver) {
  struct Twins {
    std::mutex mutex;
    std::vector<std::unique_ptr<backend::Device>> drivers;
    std::list<Device> devices;
  };
  Twins &twins = immortal<Twins>();
  const std::lock_guard lock(twins.mutex);
  return twins.devices.emplace_back(original, *twins.drivers.emplace_back(std::move(driver)));
}

} // namespace

NativeContext::NativeContext(backend::NativeHandle handle, Ownership ownership,
                             const std::vector<Device *> &devices)
    : handle_(handle) {
  for (Device *device : devices)
    twin_of(*device);
  object_ = std::make_unique<NativeObject>(*devices.front()->driver().interop(),
                                           backend::NativeKind::context, handle, ownership,
                                           std::vector<std::shared_ptr<void>>());
}

NativeContext::~NativeContext() {
  print_errors_of("while destroying a context", [this] {
    for (const auto &[original, twin] : twins_) {
      Storage::evacuate(twin);
      for (const auto &lane : Lane::all())
        if (&lane->device() == twin)
          lane->wait_for_all();
    }
    for (const auto &[original, twin] : twins_)
      call_backend([&] { twin->driver().interop()->leave_context(); });
  });
}

Device &NativeContext::twin_of(Device &device) {
  const std::lock_guard lock(mutex_);
  if (const auto known = twins_.find(&device); known != twins_.end())
    return *known->second;
  auto driver = call_backend([&] { return device.driver().interop()->adopt_context(handle_); });
  if (!driver)
    fail(errc::invalid, device.info().name, " cannot work in that native context");
  return *(twins_[&device] = &make_twin(device, std::move(driver)));
}

Device &Context::worker_for(Device &member) const {
  return native_ ? native_->twin_of(member.original()) : member;
}

} // namespace scythe::runtime
