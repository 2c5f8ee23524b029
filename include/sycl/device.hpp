// Something that runs kernels.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info/extensions.hpp>

SCYTHE_BEGIN_SYCL

class SCYTHE_API device : public detail::Handle<device, scythe::runtime::Device *> {
public:
  device();
  template <typename Selector, SCYTHE_IF(detail::is_selector_v<Selector>)>
  explicit device(const Selector &selector) : Handle(detail::choose_device(selector)) {}

  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

  backend get_backend() const noexcept;
  platform get_platform() const;

  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool is_host() const { return false; }

  bool has(aspect feature) const;
  bool has_extension(const std::string &extension) const;

  template <typename Param> typename Param::return_type get_info() const {
    return Param::of(*this);
  }

  template <info::partition_property Scheme>
  std::vector<device> create_sub_devices(std::size_t) const {
    return partition(Scheme);
  }
  template <info::partition_property Scheme>
  std::vector<device> create_sub_devices(const std::vector<std::size_t> &) const {
    return partition(Scheme);
  }
  template <info::partition_property Scheme>
  std::vector<device> create_sub_devices(info::partition_affinity_domain) const {
    return partition(Scheme);
  }

private:
  friend scythe::runtime::Handles;
  friend class queue;
  device(detail::Wrap, scythe::runtime::Device *impl) : Handle(impl) {}

  /// No device lists any `partition_properties`, so this throws `errc::feature_not_supported`.
  std::vector<device> partition(info::partition_property scheme) const;
};

SCYTHE_END_SYCL

template <> struct std::hash<sycl::device> : sycl::device::Hash {};
