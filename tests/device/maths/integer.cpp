// The integer functions against 128-bit arithmetic.
#include "support.hpp"

namespace {

using Wide = __int128;

template <typename T> struct Reference {
  using Limits = std::numeric_limits<T>;
  using Bits = std::make_unsigned_t<T>;
  /// Holds any product.
  using Product = std::conditional_t<std::is_signed_v<T>, Wide, unsigned __int128>;
  static constexpr int width = 8 * sizeof(T);

  template <typename U> static Wide saturate(U x) {
    return std::clamp<U>(x, Limits::min(), Limits::max());
  }
  static Wide high(Wide x, Wide y) { return Product(x) * Product(y) >> width; }
  static Wide mad_sat(Wide x, Wide y, Wide z) { return saturate(Product(x) * Product(y) + z); }

  static int zeros(Wide x, int from, int step) {
    int count = 0;
    while (count < width && (x >> (from + count * step) & 1) == 0)
      ++count;
    return count;
  }
  static Wide rotate(Wide x, Wide y) {
    const int by = Bits(y) % width;
    return Wide{Bits(x)} << by | Bits(x) >> (width - by) % width;
  }
};

#define FUNCTIONS                                                                                  \
  ROW(abs(x), x < 0 ? -x : x)                                                                      \
  ROW(abs_diff(x, y), x < y ? y - x : x - y)                                                       \
  ROW(add_sat(x, y), R::saturate(x + y))                                                           \
  ROW(sub_sat(x, y), R::saturate(x - y))                                                           \
  ROW(hadd(x, y), (x + y) >> 1)                                                                    \
  ROW(rhadd(x, y), (x + y + 1) >> 1)                                                               \
  ROW(clamp(x, y, z), std::min(std::max(x, y), z))                                                 \
  ROW(clz(x), R::zeros(x, R::width - 1, -1))                                                       \
  ROW(ctz(x), R::zeros(x, 0, 1))                                                                   \
  ROW(popcount(x), std::bitset<R::width>(x).count())                                               \
  ROW(rotate(x, y), R::rotate(x, y))                                                               \
  ROW(mul_hi(x, y), R::high(x, y))                                                                 \
  ROW(mad_hi(x, y, z), R::high(x, y) + z)                                                          \
  ROW(mad_sat(x, y, z), R::mad_sat(x, y, z))

#define ROW(call, reference) #call,
constexpr const char *calls[] = {FUNCTIONS};
#undef ROW

template <typename T> void check_integers(scythe::test::DeviceTest &test) {
  using R = Reference<T>;
  constexpr T least = R::Limits::min(), most = R::Limits::max();
  const std::array<T, 10> values{0,     1,    5,        T(-1),        T(-6),
                                 least, most, most / 2, most / 3 * 2, T(0x9e3779b97f4a7c15)};
  constexpr std::size_t count = 1000;
  T *out = test.shared<T>(count * std::size(calls));

  test.queue.parallel_for(count, [=](std::size_t i) {
    const T x = values[i / 100], y = values[i / 10 % 10], z = values[i % 10];
    T *next = out + i * std::size(calls);
#define ROW(call, reference) *next++ = sycl::call;
    FUNCTIONS
#undef ROW
  });
  test.queue.wait_and_throw();

  for (std::size_t i = 0; i < count; ++i) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): they are numbers.
    const Wide x = values[i / 100], y = values[i / 10 % 10], z = values[i % 10];
#define ROW(call, reference) static_cast<T>(reference),
    const T expected[] = {FUNCTIONS};
#undef ROW
    for (std::size_t k = 0; k < std::size(calls); ++k)
      ASSERT_EQ(*out++, expected[k])
          << calls[k] << " with x = " << +T(x) << ", y = " << +T(y) << ", z = " << +T(z);
  }
}

DEVICE_TEST(IntegerFunctions, Narrow) {
  check_integers<std::int8_t>(*this);
  check_integers<std::uint16_t>(*this);
}

DEVICE_TEST(IntegerFunctions, Words) {
  check_integers<std::int32_t>(*this);
  check_integers<std::uint32_t>(*this);
}

DEVICE_TEST(IntegerFunctions, Wide) {
  check_integers<std::int64_t>(*this);
  check_integers<std::uint64_t>(*this);
}

static_assert(sycl::upsample(std::int8_t{-1}, std::uint8_t{2}) == -254);
static_assert(sycl::upsample(sycl::uint2(1), sycl::uint2(2))[1] == 0x100000002);
static_assert(sycl::mul24(-3, 5) == -15 && sycl::mad24(3U, 5U, 1U) == 16);

TEST(IntegerFunctions, DotAccFollowsTheSignOfEachOperand) {
  using sycl::ext::oneapi::dot_acc;
  EXPECT_EQ(dot_acc(0x010203ff, 0x010101ff, 10), 17);
  EXPECT_EQ(dot_acc(0x010203ffU, 0x010101ff, 10), 16 - 255);
  EXPECT_EQ(dot_acc(sycl::uchar4(255), sycl::uchar4(255), 0), 4 * 255 * 255);
}

} // namespace
