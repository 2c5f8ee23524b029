// Records of 32-bit fields at addresses that differ from lane to lane, which are transposed.
#include "support.hpp"

#include <numeric>

namespace {

template <int Fields, int Width> void check(scythe::test::DeviceTest &test) {
  const auto widths = test.device.get_info<sycl::info::device::sub_group_sizes>();
  if (std::count(widths.begin(), widths.end(), Width) == 0)
    return;

  constexpr int count = 64;
  auto *fields = test.shared<unsigned>(count * Fields);
  std::iota(fields, fields + count * Fields, 1);
  auto *digests = test.shared<unsigned>(count);
  // Every third lane is idle, and its address is wild.
  const auto digest = [=](std::size_t index) {
    const std::size_t record = index * index * 7 % count + (index % 3 == 0 ? 1ULL << 40 : 0);
    unsigned sum = 0;
    if (index % 3 != 0) {
#pragma unroll
      for (int field = 0; field < Fields; ++field)
        sum = sum * 31 ^ fields[record * Fields + field];
    }
    return sum;
  };
  test.queue.parallel_for(sycl::nd_range<1>(count, count),
                          [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(Width)]] {
                            const std::size_t index = item.get_global_id(0);
                            digests[index] =
                                sycl::permute_group_by_xor(item.get_sub_group(), digest(index), 1);
                          });
  test.queue.wait_and_throw();
  for (std::size_t index = 0; index < count; ++index)
    EXPECT_EQ(digests[index], digest(index ^ 1)) << Fields << " fields, work-item " << index;
}

DEVICE_TEST(ScatteredRecords, KeepTheirFieldsAndLanes) {
  check<3, 8>(*this);
  check<4, 16>(*this);
  check<7, 32>(*this);
}

} // namespace
