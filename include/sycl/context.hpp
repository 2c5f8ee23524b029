// Devices of one platform that share allocations and a handler of errors.
#pragma once

#include <sycl/exception.hpp>
#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

SCYTHE_BEGIN_SYCL

class SCYTHE_API context
    : public detail::Handle<context, std::shared_ptr<scythe::runtime::Context>> {
public:
  explicit context(const std::vector<device> &devices, async_handler on_error,
                   const property_list &properties = {});
  explicit context(const std::vector<device> &devices, const property_list &properties = {});
  explicit context(const platform &owner, async_handler on_error,
                   const property_list &properties = {});
  explicit context(const platform &owner, const property_list &properties = {});
  explicit context(const device &member, async_handler on_error,
                   const property_list &properties = {});
  explicit context(const device &member, const property_list &properties = {});
  explicit context(async_handler on_error, const property_list &properties = {});
  explicit context(const property_list &properties = {});

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const;
  bool is_host() const { return false; }

  template <typename Param> typename Param::return_type get_info() const {
    return Param::of(*this);
  }
  SCYTHE_BACKEND_INFO

  SCYTHE_PROPERTY_INTERFACE(properties())

private:
  friend scythe::runtime::Handles;
  context(detail::Wrap, std::shared_ptr<scythe::runtime::Context> impl) : Handle(std::move(impl)) {}

  const property_list &properties() const noexcept;
};

SCYTHE_END_SYCL

template <> struct std::hash<sycl::context> : sycl::context::Hash {};
