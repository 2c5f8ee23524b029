// Lets any function that an `nd_range` kernel calls ask where it is.
#pragma once

#include <sycl/nd_item.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi {
namespace this_work_item {

template <int Dimensions> nd_item<Dimensions> get_nd_item() {
  return sycl::detail::Make::of<nd_item<Dimensions>>();
}
template <int Dimensions> group<Dimensions> get_work_group() {
  return get_nd_item<Dimensions>().get_group();
}
inline sub_group get_sub_group() { return sycl::detail::Make::of<sub_group>(); }

} // namespace this_work_item

// The earlier names.
namespace experimental {

template <int Dimensions> nd_item<Dimensions> this_nd_item() {
  return oneapi::this_work_item::get_nd_item<Dimensions>();
}
template <int Dimensions> group<Dimensions> this_group() {
  return oneapi::this_work_item::get_work_group<Dimensions>();
}
inline sub_group this_sub_group() { return oneapi::this_work_item::get_sub_group(); }

} // namespace experimental
} // namespace ext::oneapi
SCYTHE_END_SYCL
