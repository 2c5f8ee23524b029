// The devices of one back end.
#pragma once

#include <sycl/device.hpp>

SCYTHE_BEGIN_SYCL

class SCYTHE_API platform : public detail::Handle<platform, scythe::runtime::Platform *> {
public:
  platform() : platform(device().get_platform()) {}
  template <typename Selector, SCYTHE_IF(detail::is_selector_v<Selector>)>
  explicit platform(const Selector &selector) : platform(device(selector).get_platform()) {}

  static std::vector<platform> get_platforms();

  backend get_backend() const noexcept;
  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;

  bool is_host() const { return false; }
  bool has(aspect feature) const;
  bool has_extension(const std::string &extension) const;

  template <typename Param> typename Param::return_type get_info() const {
    return Param::of(*this);
  }
  SCYTHE_BACKEND_INFO

  /// The context of every queue that is not given one.
  context khr_get_default_context() const;
  context ext_oneapi_get_default_context() const;

  std::vector<device> ext_oneapi_get_composite_devices() const { return {}; }

private:
  friend scythe::runtime::Handles;
  platform(detail::Wrap, scythe::runtime::Platform *impl) : Handle(impl) {}
};

SCYTHE_END_SYCL

template <> struct std::hash<sycl::platform> : sycl::platform::Hash {};
