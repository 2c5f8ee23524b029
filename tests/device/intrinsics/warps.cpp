// Shuffles and matches where CUDA has no answer to record: narrow and partial sub-groups, lanes
// that have returned, and bad input.

#include "errors.hpp"
#include "support.hpp"

#include <syclcompat/util.hpp>

#include <gmock/gmock.h>

namespace {

namespace masked = syclcompat::experimental;
using scythe::test::error_of;
using testing::HasSubstr;

struct Triple {
  std::uint8_t first;
  std::uint16_t second[2];
};

struct Seen {
  int left, far_left, right, selected, by_xor, from_triple, outsider;
  unsigned any, all, none;
  int all_pred, none_pred;
};

/// The last sub-group has 5 lanes, and every mask names 32.
template <int Size> void check_sub_groups_of(scythe::test::DeviceTest &test) {
  if (!testing::Value(test.device.get_info<sycl::info::device::sub_group_sizes>(),
                      testing::Contains(Size)))
    return;
  SCOPED_TRACE(Size);
  constexpr int items = Size + 5;
  Seen *seen = test.shared<Seen>(items);
  test.queue.parallel_for(
      sycl::nd_range<1>(items, items),
      [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(Size)]] {
        const sycl::sub_group lanes = item.get_sub_group();
        const int id = item.get_local_id(0);
        Seen &own = seen[id];
        own.left = syclcompat::shift_sub_group_left(lanes, id, 3);
        own.far_left = masked::shift_sub_group_left(~0U, lanes, id, ~0U);
        own.right = syclcompat::shift_sub_group_right(lanes, id, 33);
        own.selected = masked::select_from_sub_group(~0U, lanes, id, -2);
        own.by_xor = masked::permute_sub_group_by_xor(~0U, lanes, id, 9);
        const Triple triple{1, {2, static_cast<std::uint16_t>(id)}};
        own.from_triple = masked::shift_sub_group_right(~0U, lanes, triple, 1).second[1];
        own.outsider = masked::shift_sub_group_left(0b0110, lanes, id, 1);
        own.any = syclcompat::match_any_over_sub_group(lanes, ~1U, id % 2 ? NAN : -0.0F);
        own.all = syclcompat::match_all_over_sub_group(lanes, ~0U, 'x', &own.all_pred);
        own.none_pred = 7;
        own.none = syclcompat::match_all_over_sub_group(lanes, 0, 1, &own.none_pred);
      });
  test.queue.wait_and_throw();

  for (int id = 0; id < items; ++id) {
    SCOPED_TRACE(id);
    const int lane = id % Size, first = id - lane, count = first == 0 ? Size : 5;
    const auto from = [&](int source) {
      return source >= 0 && source < count ? first + source : id;
    };
    const unsigned existing = ~0U >> (32 - count);
    const Seen &own = seen[id];
    EXPECT_EQ(own.left, from(lane + 3));
    EXPECT_EQ(own.far_left, id);
    EXPECT_EQ(own.right, id);
    EXPECT_EQ(own.selected, from(Size - 2));
    EXPECT_EQ(own.by_xor, from(lane ^ 9));
    EXPECT_EQ(own.from_triple, from(lane - 1));
    EXPECT_EQ(own.outsider, lane == 1 ? id + 1 : lane == 2 ? 0 : id);
    EXPECT_EQ(own.any, lane == 0 ? 0 : existing & (lane % 2 ? 0xaaaaaaaa : 0x55555554));
    EXPECT_EQ(own.all, existing);
    EXPECT_EQ(own.all_pred, 1);
    EXPECT_EQ(own.none, 0U);
    EXPECT_EQ(own.none_pred, 0);
  }
}

} // namespace

DEVICE_TEST(Warps, StayWithinTheLanesThatExist) {
  check_sub_groups_of<8>(*this);
  check_sub_groups_of<16>(*this);
  check_sub_groups_of<32>(*this);
}

DEVICE_TEST(Warps, DoNotWaitForLanesThatReturn) {
  int *sums = shared<int>(8, -1);
  unsigned *peers = shared<unsigned>(8);
  queue.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> item) {
    const int id = item.get_local_id(0);
    if (id >= 5)
      return;
    int sum = id + 1;
    for (int distance = 4; distance > 0; distance /= 2)
      sum += masked::shift_sub_group_left(~0U, item.get_sub_group(), sum, distance, 8);
    sums[id] = sum;
    peers[id] = syclcompat::match_any_over_sub_group(item.get_sub_group(), ~0U, 1.5);
  });
  EXPECT_EQ(read(sums, 1)[0], 15);
  EXPECT_THAT(read(peers, 8), testing::ElementsAre(31, 31, 31, 31, 31, 0, 0, 0));
}

// Lanes 0 to 3 meet across two branches on each trip, while the rest go ahead to the reduction.
DEVICE_TEST(Warps, RejoinAfterMeetingAcrossBranches) {
  constexpr int items = 64, trips = 3;
  int *totals = shared<int>(items);
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> passed(items, handler);
    handler.parallel_for(sycl::nd_range<1>(items, items), [=](sycl::nd_item<1> item) {
      const sycl::sub_group lanes = item.get_sub_group();
      const int id = item.get_local_id(0), lane = lanes.get_local_linear_id();
      int total = totals[id];
      for (int trip = 0; trip < trips + totals[0]; ++trip) {
        int value = 0;
        if (lane < 2)
          value = masked::permute_sub_group_by_xor(0xf, lanes, lane + trip, 2);
        else if (lane < 4)
          value = 100 * masked::permute_sub_group_by_xor(0xf, lanes, lane, 2);
        passed[id] = sycl::reduce_over_group(lanes, value, sycl::plus<>());
        sycl::group_barrier(item.get_group());
        total += passed[items - 1 - id];
        sycl::group_barrier(item.get_group());
      }
      sycl::group_barrier(item.get_group());
      totals[id] = total;
    });
  });
  EXPECT_THAT(read(totals, items), testing::Each(105 + 305 + 505));
}

DEVICE_TEST(Warps, RefuseAWidthThatIsNoPowerOfTwo) {
  int *out = shared<int>(8, -1);
  for (const int width : {0, 3, -8, 24}) {
    const std::string error = error_of(device, [&](sycl::queue &own) {
      own.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> item) {
        out[item.get_local_id(0)] =
            syclcompat::select_from_sub_group(item.get_sub_group(), 1, 0, width);
      });
    });
    EXPECT_THAT(error, HasSubstr("must be a power of two")) << width;
  }
  EXPECT_THAT(read(out, 8), testing::Each(-1));
}

// NVIDIA's hardware would wait for ever, as it does in CUDA.
DEVICE_TEST(Warps, ReportLanesThatCanNeverMeet) {
  if (device.get_backend() != sycl::backend::ext_oneapi_native_cpu)
    return;
  int *out = shared<int>(8);
  const std::string error = error_of(device, [&](sycl::queue &own) {
    own.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      out[id] = id < 4 ? masked::select_from_sub_group(0xff, item.get_sub_group(), id, 0)
                       : -masked::select_from_sub_group(0xf8, item.get_sub_group(), id, 7);
    });
  });
  EXPECT_THAT(error, HasSubstr("name only the lanes that take part"));
}
