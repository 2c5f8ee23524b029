#include "launch.hpp"

namespace scythe::test {
namespace {

/// Every item takes its right-hand neighbour's value.
int rotate(sycl::nd_item<1> item, int *local, int value) {
  const int id = item.get_local_id(0);
  local[id] = value;
  sycl::group_barrier(item.get_group());
  value = local[(id + 1) % item.get_local_range(0)];
  sycl::group_barrier(item.get_group());
  return value;
}

DEVICE_TEST(Barriers, InNestedLoopsAndUnderConditionsOnArguments) {
  for (const int rounds : {0, 3})
    expect_at_every_size(
        *this,
        [rounds](sycl::nd_item<1> item, int *local, int &result) {
          int value = item.get_global_id(0);
          int history[4] = {};
          for (int outer = 0; outer < rounds; ++outer) {
            for (int inner = 0; inner <= outer; ++inner)
              if (inner != rounds - 2)
                value = rotate(item, local, value);
            history[(outer + item.get_local_id(0)) % 4] = value;
          }
          result = value * 1000 + history[item.get_local_id(0) % 4];
        },
        [rounds](Place place) {
          const auto after = [&](int turns) {
            return place.group_start() + (place.local_id + turns) % place.group_size;
          };
          return rounds == 0 ? place.id * 1000 : after(4) * 1000 + after(1);
        });
}

DEVICE_TEST(Barriers, AnItemThatReturnedHasArrivedWithItsStores) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *local, int &result) {
        const int id = item.get_local_id(0);
        const int next = (id + 1) % item.get_local_range(0);
        int sum = 0;
        for (int round = 0;; ++round) {
          if (round == id % 3) {
            local[id] = 100 + id;
            result = sum;
            return;
          }
          local[id] = round;
          sycl::group_barrier(item.get_group());
          sum += local[next];
          sycl::group_barrier(item.get_group());
        }
      },
      [](Place place) {
        const int next = (place.local_id + 1) % place.group_size;
        int sum = 0;
        for (int round = 0; round < place.local_id % 3; ++round)
          sum += round >= next % 3 ? 100 + next : round;
        return sum;
      });
}

int read_before_and_after(sycl::nd_item<1> item, int *__restrict local) {
  const int id = item.get_local_id(0);
  local[id] = 1;
  sycl::group_barrier(item.get_group());
  const int before = local[0];
  sycl::group_barrier(item.get_group());
  if (id == 0)
    local[0] = 20;
  sycl::group_barrier(item.get_group());
  return before + local[0];
}

DEVICE_TEST(Barriers, OrderMemoryBehindRestrictPointers) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *local, int &result) {
        result = read_before_and_after(item, local);
      },
      [](Place) { return 21; });
}

int sum_over_lanes(Place place, bool (*takes_part)(int id, int round), int round) {
  int sum = 0;
  for (int id = place.sub_group_start(); id < place.sub_group_start() + place.lane_count(); ++id)
    sum += takes_part(id, round) ? id : 0;
  return sum;
}

DEVICE_TEST(SubGroups, OnlyTheLanesInABranchTakePartAndThenAllDo) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *, int &result) {
        const sycl::sub_group lanes = item.get_sub_group();
        const int id = item.get_global_id(0);
        int inside = 0;
        if (id % 3 == 0)
          inside = sycl::reduce_over_group(lanes, id, sycl::plus<>());
        result = inside * 10000 + sycl::reduce_over_group(lanes, id, sycl::plus<>());
      },
      [](Place place) {
        const int inside = place.id % 3 != 0
                               ? 0
                               : sum_over_lanes(place, [](int id, int) { return id % 3 == 0; }, 0);
        return inside * 10000 + sum_over_lanes(place, [](int, int) { return true; }, 0);
      });
}

DEVICE_TEST(SubGroups, LanesThatPartAfterTheLastBarrierMeetAgain) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *local, int &result) {
        const int id = item.get_global_id(0);
        sycl::group_barrier(item.get_group());
        if (id % 3 == 0)
          local[item.get_local_id(0)] = id;
        result = sycl::reduce_over_group(item.get_sub_group(), id, sycl::plus<>());
      },
      [](Place place) { return sum_over_lanes(place, [](int, int) { return true; }, 0); });
}

DEVICE_TEST(SubGroups, EachTripOfADivergentLoopHasTheLanesStillInIt) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *, int &result) {
        const int id = item.get_global_id(0);
        result = 0;
        for (int round = 0; round < id % 4; ++round)
          result = result * 7 + sycl::reduce_over_group(item.get_sub_group(), id, sycl::plus<>());
      },
      [](Place place) {
        int result = 0;
        for (int round = 0; round < place.id % 4; ++round)
          result = result * 7 +
                   sum_over_lanes(place, [](int id, int trip) { return trip < id % 4; }, round);
        return result;
      });
}

DEVICE_TEST(SubGroups, APartialOneShufflesAndScansAmongItsOwnLanes) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *, int &result) {
        const sycl::sub_group lanes = item.get_sub_group();
        const int mirror = lanes.get_local_linear_range() - 1 - lanes.get_local_linear_id();
        result =
            sycl::select_from_group(lanes, static_cast<int>(item.get_global_id(0)), mirror) * 100 +
            sycl::inclusive_scan_over_group(lanes, 2, sycl::plus<>());
      },
      [](Place place) {
        return (place.sub_group_start() + place.lane_count() - 1 - place.lane()) * 100 +
               2 * (place.lane() + 1);
      });
}

DEVICE_TEST(SubGroups, ALaneThatIsSingledOutActsInProgramOrder) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *local, int &result) {
        const sycl::sub_group lanes = item.get_sub_group();
        const unsigned lane = lanes.get_local_linear_id();
        const unsigned last = lanes.get_local_linear_range() - 1;
        int *own = local + (item.get_local_id(0) - lane);
        own[lane] = 1;
        if (lane == 0)
          own[last] = 2;
        sycl::group_barrier(lanes);
        result = own[last];
      },
      [](Place) { return 2; });
}

// The idle lanes of each store lie in the other array, or outside local memory.
DEVICE_TEST(LocalMemory, AStoreBySomeLanesLeavesTheNeighbouringArrayAlone) {
  constexpr int size = 64;
  constexpr int length = 4;
  int *results = shared<int>(length, unwritten);
  queue.submit([&](sycl::handler &handler) {
    const sycl::local_accessor<float> before(length, handler);
    const sycl::local_accessor<short> middle(length, handler);
    const sycl::local_accessor<double> after(length, handler);
    handler.parallel_for(sycl::nd_range<1>(size, size), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      if (id < length) {
        after[id] = 100 * id;
        middle[id] = static_cast<short>(10 * id);
      }
      if (const int place = id - (size - length); place >= 0)
        before[place] = static_cast<float>(place);
      sycl::group_barrier(item.get_group());
      if (id < length)
        results[id] = static_cast<int>(after[id] + middle[id] + before[id]);
    });
  });
  EXPECT_EQ(read(results, length), (std::vector{0, 111, 222, 333}));
}

/// Only the first work-item sets `ticket`, as code that came from CUDA often does.
template <typename Group> int draw_one_ticket(Group group, int &counter) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
  int ticket;
  if (group.leader())
    ticket =
        sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(counter)++;
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage)
  return sycl::group_broadcast(group, ticket);
#pragma GCC diagnostic pop
}

DEVICE_TEST(Broadcast, TakesAValueThatOnlyItsSourceHasSet) {
  int *counters = shared<int>(2, 0);
  int *tickets = shared<int>(8, unwritten);
  queue.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> item) {
    tickets[item.get_global_id(0)] = draw_one_ticket(item.get_group(), counters[0]) +
                                     draw_one_ticket(item.get_sub_group(), counters[1]);
  });
  EXPECT_EQ(read(tickets, 8), std::vector<int>(8, 0));
  EXPECT_EQ(read(counters, 2), std::vector<int>(2, 1));
}

} // namespace
} // namespace scythe::test
