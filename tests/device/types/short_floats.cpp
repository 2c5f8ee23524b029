// `half` and `bfloat16`.
#include "evaluate.hpp"

namespace {

using sycl::half;
using sycl::ext::oneapi::bfloat16;

template <typename T> constexpr std::uint16_t bits(T x) { return sycl::bit_cast<std::uint16_t>(x); }

static_assert(std::is_trivial_v<half> && sizeof(half) == 2 && std::is_trivial_v<bfloat16>);
static_assert(std::is_same_v<decltype(half() * 2), half>);
static_assert(std::is_same_v<decltype(half() * 2.0F), float>);
static_assert(std::is_same_v<decltype(2.0 * half()), double>);
static_assert(std::is_same_v<decltype(bfloat16() * 2.0F), bfloat16>);
static_assert(std::is_same_v<decltype(half() + bfloat16()), bfloat16>);

static_assert(bits(half(1)) == 0x3c00 && bits(-half(0)) == 0x8000 && bits(half(65520)) == 0x7c00);
static_assert(half(1 + 0x1p-11) == 1 && half(1 + 0x1p-11 + 0x1p-40) == 1 + 0x1p-10);
static_assert(bfloat16(1 + 0x1p-8) == 1 && bfloat16(1 + 0x3p-8) == 1 + 0x1p-6);
static_assert(half(bfloat16(1.5F)) == 1.5F && (half(2) /= 8) == 0.25);
static_assert(++half(2) == 3);

using HalfLimits = std::numeric_limits<half>;
static_assert(HalfLimits::max() == 65504 && HalfLimits::lowest() == -65504);
static_assert(HalfLimits::min() == 0x1p-14 && HalfLimits::denorm_min() == 0x1p-24);
static_assert(HalfLimits::epsilon() == 0x1p-10 && HalfLimits::digits10 == 3);
static_assert(HalfLimits::max_exponent10 == 4 && HalfLimits::min_exponent == -13);
static_assert(HalfLimits::quiet_NaN() != HalfLimits::quiet_NaN());
static_assert(std::numeric_limits<bfloat16>::max() == 0x1.fep127);
static_assert(std::numeric_limits<bfloat16>::epsilon() == 0x1p-7);

DEVICE_TEST(Half, EveryValueConvertsAsInConstantExpressions) {
  using Format = sycl::detail::short_floats::Binary16;
  constexpr std::size_t count = 0x10000;
  auto *wide = shared<float>(count);
  auto *tied = shared<half>(count);
  // Half way to the next value, for normal numbers.
  const auto tie = [](float x) { return sycl::bit_cast<float>(sycl::bit_cast<int>(x) | 0x1000); };
  queue.parallel_for(count, [=](std::size_t i) {
    wide[i] = sycl::bit_cast<half>(static_cast<std::uint16_t>(i));
    tied[i] = tie(wide[i]);
  });
  queue.wait_and_throw();

  for (std::size_t i = 0; i < count; ++i) {
    if ((i & 0x7fff) > 0x7c00) {
      ASSERT_TRUE(std::isnan(wide[i]) && sycl::isnan(tied[i]) && std::isnan(Format::decode(i)));
    } else if ((i & 0x7fff) < 0x7c00) {
      ASSERT_EQ(wide[i], Format::decode(i)) << i;
      ASSERT_EQ(bits(tied[i]), Format::encode(tie(wide[i]))) << i;
    }
  }
}

DEVICE_TEST(Half, ArithmeticRoundsAtEachStep) {
  const auto r = scythe::test::evaluate(
      *this,
      [](half big, double just_over_a_tie) {
        return sycl::half4(big + 1 + 1, big + 2, big * big, half(just_over_a_tie));
      },
      half(2048), 1 + 0x1p-11 + 0x1p-40);
  EXPECT_ELEMENTS(r, 2048, 2050, INFINITY, 1 + 0x1p-10);
}

DEVICE_TEST(Bfloat16, NarrowsEveryValueAndTieAsTheHostDoes) {
  constexpr std::uint32_t count = 0x40000;
  const auto narrowed = [](std::uint32_t i) {
    constexpr std::uint32_t lower_halves[] = {0, 0x7fff, 0x8000, 0x8001};
    return sycl::bit_cast<std::uint16_t>(
        bfloat16(sycl::bit_cast<float>(i / 4 << 16 | lower_halves[i % 4])));
  };
  auto *results = shared<std::uint16_t>(count);
  queue.parallel_for(count, [=](std::size_t i) { results[i] = narrowed(i); }).wait_and_throw();
  for (std::uint32_t i = 0; i < count; ++i)
    ASSERT_EQ(results[i], narrowed(i)) << i;
  EXPECT_EQ(results[4 * 0x3f81 + 2], 0x3f82);
  EXPECT_EQ(results[4 * 0xffff], 0x7fc0);
}

DEVICE_TEST(Bfloat16, WorksInVectorsAndMaths) {
  using Pair = sycl::vec<bfloat16, 2>;
  const auto r = scythe::test::evaluate(
      *this,
      [](Pair x) {
        namespace maths = sycl::ext::oneapi::experimental;
        return sycl::vec<bfloat16, 4>(x + 1, maths::sqrt(x)).convert<float>();
      },
      Pair(256, 2));
  EXPECT_ELEMENTS(r, 256, 3, 16, 1.4140625);
}

TEST(Half, StreamsAndHashes) {
  std::stringstream text;
  text << half(1.5F);
  EXPECT_EQ(text.str(), "1.5");
  half read{};
  text >> read;
  EXPECT_EQ(read, 1.5F);
  EXPECT_EQ(std::hash<half>()(half(0)), std::hash<half>()(-half(0)));
}

} // namespace
