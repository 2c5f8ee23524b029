#include "runtime/devices/context.hpp"
#include "runtime/api/handles.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"

#include <sycl/context.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

std::vector<Device *> members_of(const std::vector<device> &devices) {
  if (devices.empty())
    fail(errc::invalid, "a context needs at least one device");
  std::vector<Device *> members;
  for (const device &each : devices) {
    if (each.get_platform() != devices.front().get_platform())
      fail(errc::invalid, "the devices of a context must share a platform, and ",
           Handles::impl(each)->info().name, " and ", members.front()->info().name, " do not");
    if (std::ranges::count(members, Handles::impl(each)) == 0)
      members.push_back(Handles::impl(each));
  }
  return members;
}

} // namespace

context::context(const std::vector<device> &devices, async_handler on_error,
                 const property_list &properties)
    : Handle(std::make_shared<Context>(members_of(devices), std::move(on_error), properties)) {}

context::context(const std::vector<device> &devices, const property_list &properties)
    : context(devices, async_handler(), properties) {}

context::context(const platform &owner, async_handler on_error, const property_list &properties)
    : context(owner.get_devices(), std::move(on_error), properties) {}

context::context(const platform &owner, const property_list &properties)
    : context(owner, async_handler(), properties) {}

context::context(const device &member, async_handler on_error, const property_list &properties)
    : context(std::vector{member}, std::move(on_error), properties) {}

context::context(const device &member, const property_list &properties)
    : context(member, async_handler(), properties) {}

context::context(async_handler on_error, const property_list &properties)
    : context(device(), std::move(on_error), properties) {}

context::context(const property_list &properties) : context(async_handler(), properties) {}

backend context::get_backend() const noexcept { return impl_->platform().backend(); }

platform context::get_platform() const { return Handles::wrap<platform>(&impl_->platform()); }

std::vector<device> context::get_devices() const {
  return Handles::wrap_all<device>(impl_->devices());
}

const property_list &context::properties() const noexcept { return impl_->properties(); }

SCYTHE_END_SYCL
