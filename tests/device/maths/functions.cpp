// Functions with two results, and the common, geometric and relational functions.
#include "evaluate.hpp"

namespace {

using scythe::test::evaluate;
using sycl::float2, sycl::float3, sycl::float4, sycl::half, sycl::int4;

constexpr float inf = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

DEVICE_TEST(Functions, SecondResultsGoThroughPointers) {
  struct Results {
    float4 fraction, floor, part, whole, mantissa, rest, sine, cosine, log_gamma;
    int4 exponent, quotient, sign, log;
    half almost_one, half_floor;
  };
  const auto r = evaluate(
      *this,
      [](float4 x) {
        Results r;
        r.fraction = sycl::fract(x, &r.floor);
        r.part = sycl::modf(x, sycl::private_ptr<float4>(&r.whole));
        r.mantissa = sycl::frexp(x, &r.exponent);
        r.rest = sycl::remquo(x, float4(0.5F), &r.quotient);
        r.sine = sycl::sincos(x, &r.cosine);
        r.log_gamma = sycl::lgamma_r(x, &r.sign);
        r.log = sycl::ilogb(x);
        r.almost_one = sycl::fract(half(x[1] * 1e-6F), &r.half_floor);
        return r;
      },
      float4(2.75F, -0.5F, -1.25F, 100.5F));

  EXPECT_ELEMENTS(r.fraction, 0.75, 0.5, 0.75, 0.5);
  EXPECT_ELEMENTS(r.floor, 2, -1, -2, 100);
  EXPECT_ELEMENTS(r.part, 0.75, -0.5, -0.25, 0.5);
  EXPECT_ELEMENTS(r.whole, 2, 0, -1, 100);
  EXPECT_ELEMENTS(r.mantissa, 0.6875, -0.5, -0.625, 100.5 / 128);
  EXPECT_ELEMENTS(r.exponent, 2, 0, 1, 7);
  EXPECT_ELEMENTS(r.rest, -0.25, 0, -0.25, 0);
  EXPECT_ELEMENTS(r.quotient, 6, -1, -2, 201 % 128);
  EXPECT_ELEMENTS(r.sign, 1, -1, 1, 1);
  EXPECT_ELEMENTS(r.log, 1, -1, 0, 6);
  EXPECT_FLOAT_EQ(r.sine[0], std::sin(2.75F));
  EXPECT_FLOAT_EQ(r.cosine[3], std::cos(100.5F));
  EXPECT_NEAR(r.log_gamma[1], std::lgamma(-0.5), 1e-5);
  EXPECT_EQ(r.almost_one, 1 - 0x1p-11);
}

static_assert(
    std::is_same_v<decltype(sycl::sqrt(std::declval<std::reference_wrapper<sycl::half>>())),
                   sycl::half>);
static_assert(
    std::is_same_v<decltype(sycl::sqrt(std::declval<std::reference_wrapper<float>>())), float>);

static_assert(
    std::is_same_v<decltype(sycl::nan(std::declval<std::reference_wrapper<std::uint16_t>>())),
                   sycl::half>);

DEVICE_TEST(Functions, ADifferenceOfConstantsRoundsToEven) {
  float *difference = shared<float>();
  queue.single_task([=] { *difference = sycl::fdim(0x1.cc9006p-1F, 0x1.558d6cp-3F); });
  EXPECT_EQ(read(difference, 1)[0], 0x1.772cacp-1F);
}

DEVICE_TEST(Functions, SmoothstepRoundsEachStepToItsType) {
  const sycl::half low = 0.399F, high = 0.713F, x = 0.4568F;
  const sycl::half t = (x - low) / (high - low);
  EXPECT_EQ(evaluate(
                *this, [=](sycl::half at) { return sycl::smoothstep(low, high, at); }, x),
            t * t * (3 - 2 * t));
}

DEVICE_TEST(Functions, CommonFunctions) {
  const auto r = evaluate(
      *this,
      [](float4 x) {
        return std::array{sycl::clamp(x, -1, 1),
                          sycl::sign(x),
                          sycl::step(0.5F, x),
                          sycl::smoothstep(0, 1, x),
                          sycl::mix(x, float4(4), 0.5F),
                          sycl::fmax(x, not_a_number),
                          sycl::maxmag(x, float4(-1)),
                          sycl::minmag(x, float4(-1)),
                          sycl::min(x, x.swizzle<3, 2, 1, 0>()),
                          sycl::nextafter(x, float4(inf))};
      },
      float4(-2, 0, 0.5, 3));
  EXPECT_ELEMENTS(r[0], -1, 0, 0.5, 1);
  EXPECT_ELEMENTS(r[1], -1, 0, 1, 1);
  EXPECT_ELEMENTS(r[2], 0, 0, 1, 1);
  EXPECT_ELEMENTS(r[3], 0, 0, 0.5, 1);
  EXPECT_ELEMENTS(r[4], 1, 2, 2.25, 3.5);
  EXPECT_ELEMENTS(r[5], -2, 0, 0.5, 3);
  EXPECT_ELEMENTS(r[6], -2, -1, -1, 3);
  EXPECT_ELEMENTS(r[7], -1, 0, 0.5, -1);
  EXPECT_ELEMENTS(r[8], -2, 0, 0, -2);
  EXPECT_ELEMENTS(r[9], -2 + 0x1p-23, 0x1p-149, 0.5 + 0x1p-24, 3 + 0x1p-22);
}

DEVICE_TEST(Functions, GeometricFunctions) {
  const auto r = evaluate(
      *this,
      [](float3 p, float3 q) {
        return std::array{
            sycl::cross(p, q), sycl::normalize(q), sycl::normalize(p - p),
            float3(sycl::dot(p, q), sycl::length(p), sycl::distance(p + p, p)),
            float3(sycl::fast_length(p), sycl::fast_distance(p, p + q), sycl::fast_normalize(p)[0]),
            // The square of this length is too large for a `half`.
            float3(sycl::length((p * 100).convert<half>()))};
      },
      float3(2, 3, 6), float3(0, -4, 0));
  EXPECT_ELEMENTS(r[0], 24, 0, -8);
  EXPECT_ELEMENTS(r[1], 0, -1, 0);
  EXPECT_ELEMENTS(r[2], 0, 0, 0);
  EXPECT_ELEMENTS(r[3], -12, 7, 7);
  EXPECT_NEAR(r[4][0], 7, 1e-2);
  EXPECT_NEAR(r[4][1], 4, 1e-2);
  EXPECT_NEAR(r[4][2], 2.0 / 7, 1e-3);
  EXPECT_EQ(r[5][0], 700);
}

DEVICE_TEST(Functions, RelationalFunctionsGiveMinusOneInAVec) {
  const auto r = evaluate(
      *this,
      [](float4 x, float4 y) {
        return std::array{sycl::isequal(x, y),
                          sycl::isnotequal(x, y),
                          sycl::islessgreater(x, y),
                          sycl::isunordered(x, y),
                          sycl::isfinite(x),
                          sycl::isinf(x),
                          sycl::isnan(x),
                          sycl::isnormal(x),
                          sycl::signbit(x),
                          sycl::select(int4(1), int4(2), x < y)};
      },
      float4(1, not_a_number, -inf, 1e-40F), float4(1));
  EXPECT_ELEMENTS(r[0], -1, 0, 0, 0);
  EXPECT_ELEMENTS(r[1], 0, -1, -1, -1);
  EXPECT_ELEMENTS(r[2], 0, 0, -1, -1);
  EXPECT_ELEMENTS(r[3], 0, -1, 0, 0);
  EXPECT_ELEMENTS(r[4], -1, 0, 0, -1);
  EXPECT_ELEMENTS(r[5], 0, 0, -1, 0);
  EXPECT_ELEMENTS(r[6], 0, -1, 0, 0);
  EXPECT_ELEMENTS(r[7], -1, 0, 0, 0);
  EXPECT_ELEMENTS(r[8], 0, 0, -1, 0);
  EXPECT_ELEMENTS(r[9], 1, 1, 2, 2);
}

static_assert(sycl::any(int4(1, 2, -3, 4)) == 1 && sycl::any(int4(1)) == 0);
static_assert(sycl::all(sycl::mbool2(true, true)) && !sycl::all(int4(-1, -1, -1, 0)));
static_assert(sycl::select(1, 2, 4) == 2 && sycl::select(int4(1), int4(2), int4(4))[0] == 1);
static_assert(sycl::bitselect(0x1234, 0xabcd, 0x0ff0) == 0x1bc4);
static_assert(sycl::bitselect(3.0F, -1.0F, -0.0F) == -3);
static_assert(sycl::isnan(sycl::nan(1U)) && sycl::nextafter(half(1), half(2)) == 1 + 0x1p-10);

} // namespace
