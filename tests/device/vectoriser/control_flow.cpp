#include "launch.hpp"

namespace scythe::test {
namespace {

int nested_loops(int id) {
  int total = 0;
  for (int start = id % 5; start < 7; ++start) {
    int steps = 0;
    for (int value = id + start + 1; value != 1; ++steps) {
      if (steps == id % 23)
        break;
      if (value % 2 == 0) {
        value /= 2;
        continue;
      }
      value = 3 * value + 1;
      if (value > 900)
        return -total - 2;
    }
    total = total * 3 + steps;
  }
  return total;
}

DEVICE_TEST(ControlFlow, LanesLeaveNestedLoopsAtTheirOwnTimes) {
  expect_as_on_host<nested_loops>(*this);
}

int switch_with_fallthrough(int id) {
  int value = id;
  for (int round = 0; round < 4; ++round)
    switch ((value + round) % 7) {
    case 0:
      value += 11;
      [[fallthrough]];
    case 1:
      value *= 3;
      break;
    case 3:
      continue;
    case 5:
      return value + 1000;
    default:
      value ^= 21;
    }
  return value;
}

DEVICE_TEST(ControlFlow, SwitchFallsThrough) { expect_as_on_host<switch_with_fallthrough>(*this); }

int loop_with_two_entries(int id) {
  int value = id;
  int trips = id % 6;
  if (id % 3 == 0)
    goto middle;
top:
  value = value * 5 % 1009;
middle:
  value += trips;
  if (value % 4 == 1 && trips-- > 0)
    goto middle;
  if (trips-- > 0)
    goto top;
  return value;
}

DEVICE_TEST(ControlFlow, GotoEntersALoopInTheMiddle) {
  expect_as_on_host<loop_with_two_entries>(*this);
}

int divisions_under_guards(int id) {
  const int divisor = id % 5 - 2;
  const long wide = (long{id} << (id % 2 * 33)) + 7;
  return divisor == 0
             ? 0
             : (id * 1000003 / divisor + id % divisor) ^ static_cast<int>(wide / divisor % 1013);
}

DEVICE_TEST(ControlFlow, IdleLanesDoNotDivideByZero) {
  expect_as_on_host<divisions_under_guards>(*this);
}

DEVICE_TEST(ControlFlow, ItemsThatReturnEarlyWriteNothing) {
  expect_at_every_size(
      *this,
      [](sycl::nd_item<1> item, int *, int &result) {
        const int id = item.get_global_id(0);
        if (id % 3 == 1 || id >= 100)
          return;
        result = id;
      },
      [](Place place) { return place.id % 3 == 1 || place.id >= 100 ? unwritten : place.id; });
}

int sorted_private_array(int id) {
  int keys[9];
  for (int index = 0; index < 9; ++index)
    keys[index] = (id * 31 + index * 17) % 23;
  for (int end = 1; end <= id % 9; ++end)
    for (int index = end; index > 0 && keys[index - 1] > keys[index]; --index)
      std::swap(keys[index - 1], keys[index]);
  return keys[id % 4] * 100 + keys[8 - id % 7];
}

DEVICE_TEST(PrivateMemory, EachLaneIndexesItsOwnArray) {
  expect_as_on_host<sorted_private_array>(*this);
}

int mixed_private_records(int id) {
  struct Record {
    char tag;
    double weight;
    short count;
  };
  Record first[5] = {};
  Record second[5] = {};
  for (int index = 0; index < 12; ++index) {
    Record &record = ((id + index) % 3 == 0 ? first : second)[(id * index) % 5];
    record = {static_cast<char>(index), record.weight + id, static_cast<short>(record.count + 1)};
  }
  return first[id % 5].tag + second[id % 3].count * 100 + static_cast<int>(second[0].weight) * 1000;
}

DEVICE_TEST(PrivateMemory, APointerChoosesBetweenArraysOfRecords) {
  expect_as_on_host<mixed_private_records>(*this);
}

DEVICE_TEST(OwnLoops, ADivisionUnderAConditionReachesEveryTurnThatMeetsIt) {
  constexpr int count = 64;
  int *values = shared<int>(count);
  int *table = shared<int>(2 * count);
  std::vector<int> expected(count);
  for (int i = 0; i < count; ++i) {
    values[i] = i % 4;
    table[5 + i] = 100 + i;
    expected[i] = i % 4 == 0 ? 0 : i % 4 + 100 + i;
  }
  const std::size_t *operands = shared<std::size_t>(1, 9);
  queue.single_task([=] {
    const std::size_t dividend = *operands + 5;
    const std::size_t divisor = *operands;
#pragma clang loop vectorize(assume_safety) vectorize_width(4)
    for (std::size_t i = 0; i < count; ++i)
      if (values[i] != 0)
        values[i] += table[dividend % divisor + i];
  });
  EXPECT_EQ(read(values, count), expected);
}

DEVICE_TEST(Locks, EveryItemGetsItsTurn) {
  constexpr int count = 128;
  int *cells = shared<int>(2);
  queue.parallel_for(sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1>) {
    const sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device> lock(
        cells[0]);
    while (lock.exchange(1) != 0) {
    }
    ++cells[1];
    lock.store(0);
  });
  EXPECT_EQ(read(cells, 2), (std::vector{0, count}));
}

DEVICE_TEST(Locks, ATestOfTheIdMayPickSeveralItemsToTakeOne) {
  int *cells = shared<int>(2);
  queue.parallel_for(sycl::nd_range<1>(128, 64), [=](sycl::nd_item<1> item) {
    const sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device> lock(
        cells[0]);
    if (item.get_local_id(0) % 3 == 0) {
      while (lock.exchange(1) != 0) {
      }
      ++cells[1];
      lock.store(0);
    }
  });
  EXPECT_EQ(read(cells, 2), (std::vector{0, 44}));
}

} // namespace
} // namespace scythe::test
