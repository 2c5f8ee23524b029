// Something that runs kernels.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info/extensions.hpp>

SCYTHE_BEGIN_SYCL

namespace ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
} // namespace ext::oneapi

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
  SCYTHE_BACKEND_INFO

  template <info::partition_property Scheme,
            SCYTHE_IF(Scheme == info::partition_property::partition_equally)>
  std::vector<device> create_sub_devices(std::size_t count) const {
    return partition_equally(count);
  }
  template <info::partition_property Scheme,
            SCYTHE_IF(Scheme == info::partition_property::partition_by_counts)>
  std::vector<device> create_sub_devices(const std::vector<std::size_t> &counts) const {
    return partition_by_counts(counts);
  }
  template <info::partition_property Scheme,
            SCYTHE_IF(Scheme == info::partition_property::partition_by_affinity_domain)>
  std::vector<device> create_sub_devices(info::partition_affinity_domain domain) const {
    return partition_by_domain(domain);
  }

  bool ext_oneapi_architecture_is(ext::oneapi::experimental::architecture wanted) const;
  bool ext_oneapi_architecture_is(ext::oneapi::experimental::arch_category wanted) const;

  bool ext_oneapi_can_access_peer(
      const device &peer,
      ext::oneapi::peer_access kind = ext::oneapi::peer_access::access_supported) const;
  void ext_oneapi_enable_peer_access(const device &peer) const;
  void ext_oneapi_disable_peer_access(const device &peer) const;

private:
  friend scythe::runtime::Handles;
  friend class queue;
  device(detail::Wrap, scythe::runtime::Device *impl) : Handle(impl) {}

  std::vector<device> partition_equally(std::size_t count) const;
  std::vector<device> partition_by_counts(const std::vector<std::size_t> &counts) const;
  std::vector<device> partition_by_domain(info::partition_affinity_domain domain) const;
  /// What objects compiled before there were sub-devices call. It throws.
  std::vector<device> partition(info::partition_property scheme) const;
};

SCYTHE_END_SYCL

template <> struct std::hash<sycl::device> : sycl::device::Hash {};
