// Runs a kernel at every sub-group size that the device has, on groups that fill their last
// sub-group and on groups that do not, and compares each work-item's result with a model's.
#pragma once

#include "support.hpp"

#include <algorithm>

namespace scythe::test {

/// Where a work-item is, for the model.
struct Place {
  int id;
  int local_id;
  int group_size;
  int sub_group_size;

  int group_start() const { return id - local_id; }
  int lane() const { return local_id % sub_group_size; }
  int sub_group_start() const { return id - lane(); }
  /// How many work-items this one's sub-group has.
  int lane_count() const { return std::min(sub_group_size, group_size - (local_id - lane())); }
};

inline constexpr int group_count = 3;
inline constexpr int unwritten = -1;

template <int Size, typename Kernel, typename Model>
void expect_at_size(DeviceTest &test, Kernel kernel, Model model) {
  const auto sizes = test.device.get_info<sycl::info::device::sub_group_sizes>();
  if (std::find(sizes.begin(), sizes.end(), Size) == sizes.end())
    return;
  for (const int group_size : {64, 43, 1}) {
    const int count = group_count * group_size;
    int *results = test.shared<int>(count, unwritten);
    test.queue.submit([&](sycl::handler &handler) {
      const sycl::local_accessor<int> local(group_size, handler);
      handler.parallel_for(sycl::nd_range<1>(count, group_size),
                           [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(Size)]] {
                             // A kernel that cannot tell its width may be given another.
                             sycl::group_barrier(item.get_sub_group());
                             kernel(item, &local[0], results[item.get_global_id(0)]);
                           });
    });
    std::vector<int> expected;
    expected.reserve(count);
    for (int id = 0; id < count; ++id)
      expected.push_back(model(Place{id, id % group_size, group_size, Size}));
    EXPECT_EQ(test.read(results, count), expected)
        << "in groups of " << group_size << ", with sub-groups of " << Size;
  }
}

/// `kernel` takes the item, an `int` of local memory for each item of its group, and its result.
template <typename Kernel, typename Model>
void expect_at_every_size(DeviceTest &test, Kernel kernel, Model model) {
  expect_at_size<8>(test, kernel, model);
  expect_at_size<16>(test, kernel, model);
  expect_at_size<32>(test, kernel, model);
}

/// For a function of the id alone, which is its own model.
template <int (*Function)(int)> void expect_as_on_host(DeviceTest &test) {
  expect_at_every_size(
      test,
      [](sycl::nd_item<1> item, int *, int &result) { result = Function(item.get_global_id(0)); },
      [](Place place) { return Function(place.id); });
}

} // namespace scythe::test
