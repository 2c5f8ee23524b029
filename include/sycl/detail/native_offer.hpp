// What `make_*` is given, in the one form that the runtime takes.
#pragma once

#include <sycl/detail/native_handle.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/properties.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

struct NativeOffer {
  NativeHandle handle;
  Ownership ownership = Ownership::shared;
  /// Of a context or a queue. If there are none, the runtime looks for them.
  std::vector<device> devices{};
  /// Of a queue.
  property_list properties{property::queue::in_order()};
  /// That a kernel came from, or null.
  const BundleHandle *bundle = nullptr;
};

/// An input that is more than a handle converts itself.
template <typename Input> NativeOffer offer_of(const Input &input) {
  if constexpr (std::is_class_v<Input>)
    return input.as_offer();
  else
    return {to_handle(input)};
}

template <typename Input> std::vector<NativeOffer> offers_of(const Input &input) {
  return {offer_of(input)};
}
template <typename Input> std::vector<NativeOffer> offers_of(const std::vector<Input> &inputs) {
  std::vector<NativeOffer> offers;
  offers.reserve(inputs.size());
  for (const Input &input : inputs)
    offers.push_back(offer_of(input));
  return offers;
}

} // namespace detail
SCYTHE_END_SYCL
