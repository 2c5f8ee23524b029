// `vec`, its swizzles, and `marray`.
#define SYCL_SIMPLE_SWIZZLES
#include "evaluate.hpp"

namespace {

using namespace sycl;
using scythe::test::evaluate;

template <typename A> constexpr bool same(const A &a, const A &b) { return sycl::all(a == b) != 0; }

static_assert(std::is_trivial_v<float4> && std::is_standard_layout_v<float4>);
static_assert(sizeof(float3) == 16 && alignof(uchar3) == 4 && alignof(double16) == 64);
static_assert(sizeof(mfloat3) == 12 && alignof(mfloat3) == 4);
static_assert(std::is_trivially_copyable_v<mfloat3>);

static_assert(!std::is_convertible_v<float, float4> && !std::is_convertible_v<int4, float4>);
static_assert(!std::is_constructible_v<float4, float2, float>);
static_assert(std::is_convertible_v<vec<int, 1>, int> && std::is_convertible_v<int, vec<int, 1>>);
static_assert(std::is_same_v<decltype(vec(1, 2)), int2>);
static_assert(std::is_same_v<decltype(marray(1.0, 2.0)), mdouble2>);
static_assert(std::is_invocable_v<std::modulus<>, int4, int>);
static_assert(!std::is_invocable_v<std::modulus<>, float4, float4>);
static_assert(!std::is_invocable_v<std::plus<>, float4, float2>);

constexpr int4 counting{std::size_t{1}, int2(2, 3), 4.0};
static_assert(same(10 - counting * 2, int4(8, 6, 4, 2)));
static_assert(same(counting.wzyx() + counting, int4(5)));
static_assert(same(counting < 3, int4(-1, -1, 0, 0)) && same(!(counting & 1), int4(0, -1, 0, -1)));
static_assert(same(int4(counting.odd(), counting.even()), int4(2, 4, 1, 3)));
static_assert(counting.hi().yx().x() == 4 && counting.swizzle<elem::z>() == 3);
static_assert(same(uchar2(200) + uchar2(100), uchar2(44)));
static_assert(same(~vec<std::byte, 2>(std::byte{1}), vec<std::byte, 2>(std::byte{254})));
static_assert(same(marray<int, 20>(3) * 2, marray<int, 20>(6)));
static_assert(same(mint3(mint2(1, 2), 3) > 1, mbool3(false, true, true)));
static_assert(same(maximum<>()(counting, int4(2)), int4(2, 2, 3, 4)));

DEVICE_TEST(Vec, SwizzlesWriteThrough) {
  const auto r = evaluate(
      *this,
      [](int4 v) {
        std::array<int4, 4> r{v, v, v, v};
        r[0].xy() = r[0].yx();
        r[1].wzyx() = r[1];
        r[2].odd() *= 10;
        r[2].x()++;
        r[3].lo() = 0;
        r[3].hi() += r[3].zw()++;
        return r;
      },
      counting);
  EXPECT_ELEMENTS(r[0], 2, 1, 3, 4);
  EXPECT_ELEMENTS(r[1], 4, 3, 2, 1);
  EXPECT_ELEMENTS(r[2], 2, 20, 3, 40);
  EXPECT_ELEMENTS(r[3], 0, 0, 7, 9);
}

DEVICE_TEST(Vec, LoadsAndStoresThreeElementsWithoutPadding) {
  auto *data = shared<float>(7);
  std::iota(data, data + 7, 0.0F);
  queue.single_task([=] {
    float3 v;
    v.load(0, global_ptr<const float>(data));
    v.zyx().store(1, data);
  });
  EXPECT_EQ(read(data, 7), (std::vector<float>{0, 1, 2, 2, 1, 0, 6}));
}

DEVICE_TEST(Vec, AsKeepsTheBits) {
  EXPECT_ELEMENTS(
      evaluate(*this, [](vec<unsigned, 1> v) { return v.as<uchar4>(); }, 0x04030201U), 1, 2, 3, 4);
}

/// To nearest, towards zero, up and down.
template <typename To, typename From> auto in_every_mode(scythe::test::DeviceTest &test, From x) {
  return evaluate(
      test,
      [](From v) {
        return std::array{v.template convert<To, rounding_mode::rte>(),
                          v.template convert<To, rounding_mode::rtz>(),
                          v.template convert<To, rounding_mode::rtp>(),
                          v.template convert<To, rounding_mode::rtn>()};
      },
      x);
}

DEVICE_TEST(Convert, RealToInteger) {
  const auto r = in_every_mode<int>(*this, float4(2.5F, -2.5F, 3.5F, -0.25F));
  EXPECT_ELEMENTS(r[0], 2, -2, 4, 0);
  EXPECT_ELEMENTS(r[1], 2, -2, 3, 0);
  EXPECT_ELEMENTS(r[2], 3, -2, 4, 0);
  EXPECT_ELEMENTS(r[3], 2, -3, 3, -1);
}

DEVICE_TEST(Convert, RealsRoundToNearestByDefault) {
  EXPECT_ELEMENTS(
      evaluate(*this, [](float2 v) { return v.convert<int>(); }, float2(3.8F, 2.5F)), 4, 2);
}

DEVICE_TEST(Convert, IntegerToReal) {
  constexpr int big = 1 << 24;
  const auto r = in_every_mode<float>(*this, int4(big + 1, -big - 3, INT_MAX, INT_MIN));
  EXPECT_ELEMENTS(r[0], big, -big - 4, 0x1p31, -0x1p31);
  EXPECT_ELEMENTS(r[1], big, -big - 2, 0x1p31 - 128, -0x1p31);
  EXPECT_ELEMENTS(r[2], big + 2, -big - 2, 0x1p31, -0x1p31);
  EXPECT_ELEMENTS(r[3], big, -big - 4, 0x1p31 - 128, -0x1p31);
}

DEVICE_TEST(Convert, RealToNarrowerReal) {
  const auto r = in_every_mode<half>(*this, double4(2049, -1e10, 1e-20, 0.5));
  EXPECT_ELEMENTS(r[0], 2048, -INFINITY, 0, 0.5);
  EXPECT_ELEMENTS(r[1], 2048, -65504, 0, 0.5);
  EXPECT_ELEMENTS(r[2], 2050, -65504, 0x1p-24, 0.5);
  EXPECT_ELEMENTS(r[3], 2048, -INFINITY, 0, 0.5);
}

} // namespace
