// Functions that are too large to inline at each of their calls.

#include "intrinsics/errors.hpp"
#include "launch.hpp"

#include <utility>

namespace scythe::test {
namespace {

template <unsigned... Round>
unsigned scramble(unsigned bits, std::integer_sequence<unsigned, Round...>) {
  ((bits = (bits ^ bits >> 7) * 0x9e3779b1U + Round), ...);
  return bits;
}

struct Outcome {
  unsigned bits;
  float scaled;
  bool is_odd;
};

Outcome by_value(unsigned seed, bool skips, short bias, sycl::float2 scale) {
  unsigned bits = seed;
  for (unsigned turn = 0; turn < seed % 3 && !skips; ++turn)
    bits = scramble(bits + bias, std::make_integer_sequence<unsigned, 200>());
  return {bits, scale[bits % 2] * static_cast<float>(bits % 64), bits % 2 != 0};
}

template <int... Call> int calls_by_value(int id, std::integer_sequence<int, Call...>) {
  unsigned total = 0;
  const auto add = [&](Outcome outcome) {
    total += outcome.bits + static_cast<unsigned>(outcome.scaled) + (outcome.is_odd ? 5 : 0);
  };
  (((id + Call) % 4 != 0
        ? add(by_value(Call % 2 == 0 ? id : total, id % 5 == Call, -Call, {2, 1.0F * id}))
        : void()),
   ...);
  return static_cast<int>(total >> 1);
}

int calls_by_value(int id) { return calls_by_value(id, std::make_integer_sequence<int, 8>()); }

DEVICE_TEST(Calls, OnlyActiveLanesTakePartAndEachGetsItsResult) {
  expect_as_on_host<calls_by_value>(*this);
}

void in_place(int &own, const unsigned *table, int index) {
  own = static_cast<int>(scramble(own + table[index], std::make_integer_sequence<unsigned, 250>()));
}

template <int... Call>
void calls_in_place(int id, int &result, std::integer_sequence<int, Call...>) {
  const unsigned table[] = {1U + id, 7, 3U * id};
  ((id % 7 != Call % 7 ? in_place(result, table, (id + Call) % 3) : void()), ...);
}

DEVICE_TEST(Calls, PointersReachEachLanesOwnMemory) {
  using Calls = std::make_integer_sequence<int, 16>;
  expect_at_size<16>(
      *this,
      [](sycl::nd_item<1> item, int *, int &result) {
        calls_in_place(static_cast<int>(item.get_global_id(0)), result, Calls());
      },
      [](Place place) {
        int result = unwritten;
        calls_in_place(place.id, result, Calls());
        return result;
      });
}

/// Each level calls the one below twice, but runs only one of the calls.
template <int Level> int descend(int id, int forbidden) {
  if constexpr (Level == 0) {
    assert(id != forbidden);
    return id;
  } else {
    return (id >> Level % 3) % 2 != 0 ? descend<Level - 1>(id, forbidden) + 1
                                      : 1 - descend<Level - 1>(id, forbidden);
  }
}

template <unsigned... Round>
int checked(int id, int forbidden, std::integer_sequence<unsigned, Round...>) {
  assert(id != forbidden);
  unsigned bits = id;
  ((bits = (bits ^ bits >> 5) * 0x9e3779b1U + Round), ...);
  return static_cast<int>(bits >> 8);
}

int checks_often(int id, int forbidden) {
  const std::make_integer_sequence<unsigned, 200> rounds;
  return checked(id, forbidden, rounds) + checked(id + 1, -1, rounds) +
         checked(id + 2, -1, rounds) + checked(id + 3, -1, rounds) + checked(id + 4, -1, rounds) +
         checked(id + 5, -1, rounds);
}

template <int (*Function)(int id, int forbidden)> void expect_one_item_to_end(DeviceTest &test) {
  constexpr int count = 64;
  constexpr int forbidden = 37;
  int *results = test.shared<int>(count, unwritten);
  const std::string error = error_of(test.device, [=](sycl::queue &queue) {
    queue.parallel_for(sycl::nd_range<1>(count, count), [=](sycl::nd_item<1> item) {
      const int id = item.get_global_id(0);
      results[id] = Function(id, forbidden);
    });
  });
  EXPECT_NE(error.find("assertion 'id != forbidden' failed"), std::string::npos) << error;
  for (int id = 0; id < count; ++id)
    EXPECT_EQ(results[id], id == forbidden ? unwritten : Function(id, forbidden)) << id;
}

DEVICE_TEST(Calls, AnAssertionInACalledFunctionEndsOnlyItsWorkItem) {
  expect_one_item_to_end<checks_often>(*this);
  expect_one_item_to_end<descend<14>>(*this);
}

} // namespace
} // namespace scythe::test
