#include "support.hpp"

#include <bit>
#include <cmath>

namespace scythe::backend {
namespace {

using abi::Atomic;
using abi::Combine;
using abi::Scalar;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using ReferencePath = CpuTest;

std::uint64_t atomic(void *address, Atomic operation, std::uint64_t operand = 0,
                     Scalar type = Scalar::u32) {
  return __scythe_atomic(address, operand, operation, type, abi::Order::acq_rel,
                         abi::Scope::device);
}

std::size_t linear_global_id() {
  return (__scythe_global_id(2) * __scythe_global_size(1) + __scythe_global_id(1)) *
             __scythe_global_size(0) +
         __scythe_global_id(0);
}

TEST_F(ReferencePath, RunsEachItemOnce) {
  for (const Size size : {Size{1, 1, 1}, Size{100003, 1, 1}, Size{3, 70, 5}, Size{33, 2, 2}}) {
    std::vector<int> visits(size[0] * size[1] * size[2]);
    run_range(size, [&visits] { ++visits.at(linear_global_id()); });
    EXPECT_THAT(visits, Each(1));
  }
  std::vector<int> visits(6 * 10 * 4);
  run_groups({6, 10, 4}, {3, 5, 2}, [&visits] { ++visits.at(linear_global_id()); });
  EXPECT_THAT(visits, Each(1));
  EXPECT_TRUE(stream->take_errors().empty());
}

TEST_F(ReferencePath, AReturnedItemCountsAsArrived) {
  std::vector<unsigned> sums(3);
  run_groups({3 * 1024, 1, 1}, {1024, 1, 1}, [&sums] {
    auto *local = static_cast<unsigned *>(__scythe_local_memory());
    const std::size_t id = __scythe_local_id(0);
    local[id] = id;
    for (std::size_t half = 512; half > 0; half /= 2) {
      if (id >= half)
        return;
      __scythe_work_group_barrier();
      local[id] += local[id + half];
    }
    sums[__scythe_group_id(0)] = local[0];
  });
  EXPECT_THAT(sums, Each(1023U * 1024 / 2));
}

TEST_F(ReferencePath, GroupMemoryIsKeyedAndAligned) {
  std::array<std::array<void *, 2>, 8> seen{};
  run_groups({8, 1, 1}, {8, 1, 1}, [&seen] {
    static const char keys[2] = {};
    seen[__scythe_local_id(0)] = {__scythe_group_memory(&keys[0], 4, 4),
                                  __scythe_group_memory(&keys[1], 10, 256)};
  });
  EXPECT_THAT(seen, Each(seen[0]));
  EXPECT_NE(seen[0][0], seen[0][1]);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(seen[0][1]) % 256, 0U);
}

TEST_F(ReferencePath, APartialSubGroupInvolvesOnlyItsLanes) {
  std::vector<std::array<std::uint64_t, 3>> results(37);
  run_groups({37, 1, 1}, {37, 1, 1}, [&results] {
    const std::uint32_t id = __scythe_local_id(0);
    results[id] = {__scythe_ballot(id % 2 == 0), __scythe_shuffle(id, 32 + 3),
                   __scythe_reduce(id, Combine::add, Scalar::u32)};
  });
  EXPECT_THAT(results[5], ElementsAre(0x55555555U, 3U, 31U * 32 / 2));
  EXPECT_THAT(results[36], ElementsAre(0b10101U, 35U, 32U + 33 + 34 + 35 + 36));
}

TEST_F(ReferencePath, ReducesInTheStatedOrder) {
  std::uint64_t sum = 0;
  run_groups({4, 1, 1}, {4, 1, 1}, [&sum] {
    const float values[] = {1e20F, 1, -1e20F, 1};
    sum = __scythe_reduce(std::bit_cast<std::uint32_t>(values[__scythe_lane_id()]), Combine::add,
                          Scalar::f32);
  });
  EXPECT_EQ(sum, std::bit_cast<std::uint32_t>(2.0F));
}

TEST_F(ReferencePath, MarkedStepsKeepTripsOfALoopApartAndRejoinAfterIt) {
  std::vector<std::vector<std::uint32_t>> ballots(3);
  run_groups({3, 1, 1}, {3, 1, 1}, [&ballots] {
    const std::uint32_t lane = __scythe_lane_id();
    for (std::uint32_t trip = 0; trip <= lane; ++trip) {
      __scythe_mark_step(0, 1);
      if (lane == 2 && trip == 0)
        continue;
      __scythe_mark_step(1, 2);
      ballots[lane].push_back(__scythe_ballot(true));
    }
    __scythe_mark_step(0, 3);
    ballots[lane].push_back(__scythe_ballot(true));
  });
  EXPECT_THAT(ballots[0], ElementsAre(0b011U, 0b111U));
  EXPECT_THAT(ballots[1], ElementsAre(0b011U, 0b110U, 0b111U));
  EXPECT_THAT(ballots[2], ElementsAre(0b110U, 0b100U, 0b111U));
}

TEST_F(ReferencePath, AnItemCanSpinUntilALaterOneHasRun) {
  std::uint32_t turn = 99;
  run_groups({100, 1, 1}, {100, 1, 1}, [&turn] {
    while (atomic(&turn, Atomic::load) != __scythe_local_id(0)) {
    }
    atomic(&turn, Atomic::subtract, 1);
  });
  EXPECT_EQ(turn, ~0U);
}

TEST_F(ReferencePath, RaisingEndsOnlyThatItemAndNamesTheKernel) {
  std::vector<int> finished(64);
  run_groups({64, 1, 1}, {64, 1, 1}, [&finished] {
    if (__scythe_local_id(0) == 9)
      __scythe_assert_fail("x > 0", "blur.cpp", 41, "jitter");
    __scythe_work_group_barrier();
    finished[__scythe_local_id(0)] = 1;
  });
  EXPECT_EQ(std::ranges::count(finished, 1), 63);
  const std::vector<Error> errors = stream->take_errors();
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].kind(), Error::Kind::kernel);
  EXPECT_THAT(errors[0].what(), HasSubstr("kernel 'probe': blur.cpp:41"));

  run_range({1, 1, 1}, [] {});
  EXPECT_TRUE(stream->take_errors().empty());
}

TEST_F(ReferencePath, AnExceptionBecomesOneError) {
  run_range({500, 1, 1}, [] { throw std::out_of_range("no such pixel"); });
  const std::vector<Error> errors = stream->take_errors();
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_THAT(errors[0].what(), HasSubstr("no such pixel"));
}

TEST(HostBuiltins, AtomicsFollowTheirType) {
  std::int32_t integer = -5;
  EXPECT_EQ(atomic(&integer, Atomic::min, 3, Scalar::i32), 0xfffffffbU);
  EXPECT_EQ(integer, -5);
  atomic(&integer, Atomic::min, 3, Scalar::u32);
  EXPECT_EQ(integer, 3);

  double real = NAN;
  atomic(&real, Atomic::max, std::bit_cast<std::uint64_t>(1.5), Scalar::f64);
  atomic(&real, Atomic::subtract, std::bit_cast<std::uint64_t>(0.25), Scalar::f64);
  EXPECT_EQ(real, 1.25);

  const auto exchange = [&](std::uint64_t expected) {
    return __scythe_compare_exchange(&integer, expected, 8, Scalar::i32, abi::Order::relaxed,
                                     abi::Scope::device);
  };
  EXPECT_EQ(exchange(4), 3U);
  EXPECT_EQ(exchange(3), 3U);
  EXPECT_EQ(integer, 8);
}

TEST(HostBuiltins, HalvesRoundOnceToNearestEven) {
  EXPECT_EQ(__scythe_half_to_float(0x0001), 0x1p-24F);
  EXPECT_EQ(__scythe_float_to_half(1 + 0x1p-11F), 0x3c00);
  EXPECT_EQ(__scythe_float_to_half(65520.0F), 0x7c00);
  EXPECT_EQ(__scythe_double_to_half(1 + 0x1p-11 + 0x1p-40), 0x3c01);
}

TEST(HostBuiltins, SayWhenTheyNeedAKernel) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(__scythe_work_group_barrier(), "a barrier is possible only inside a kernel");
}

} // namespace
} // namespace scythe::backend
