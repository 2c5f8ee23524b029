// The standard library in kernels. Each function runs on the device and on the host, to compare.

#include "support.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstring>
#include <numeric>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

namespace {

constexpr int count = 40;

template <typename Function>
void expect_as_on_host(scythe::test::DeviceTest &test, Function function) {
  auto *results = test.shared<decltype(function(0))>(count);
  test.queue.parallel_for(count, [=](sycl::id<1> i) { results[i] = function(i); }).wait();
  for (int i = 0; i < count; ++i)
    EXPECT_EQ(results[i], function(i)) << "for " << i;
}

int twice(int x) { return 2 * x; }
int apply(int (*function)(int), int x) { return function(x); }

struct Shape {
  virtual int area() const = 0;
};
struct Square final : Shape {
  explicit Square(int side) : side(side) {}
  int area() const override { return side * side; }
  int side;
};
int area_of(const Shape &shape) { return shape.area(); }

} // namespace

DEVICE_TEST(Library, Algorithms) {
  expect_as_on_host(*this, [](int i) {
    std::array<int, 8> values{};
    std::iota(values.begin(), values.end(), i);
    std::rotate(values.begin(), values.begin() + i % 8, values.end());
    const int last = values.at(7);
    std::make_heap(values.begin(), values.end());
    std::sort_heap(values.begin(), values.end());
    const auto position = std::lower_bound(values.begin(), values.end(), 20) - values.begin();
    return std::array<long, 4>{last, position, std::accumulate(values.begin(), values.end(), 0),
                               std::clamp(std::gcd(i, 12), 2, 6)};
  });
}

DEVICE_TEST(Library, VocabularyTypes) {
  expect_as_on_host(*this, [](int i) {
    const std::optional<int> half = i % 2 == 0 ? std::optional(i / 2) : std::nullopt;
    std::variant<int, float> either = i;
    if (i % 3 == 0)
      either = 2.5F * i;
    const auto [quotient, remainder] = std::div(i, 7);
    return std::tuple(half ? half.value() : -1, quotient, remainder,
                      std::visit([](auto x) { return static_cast<int>(x * 2); }, either));
  });
}

DEVICE_TEST(Library, Strings) {
  expect_as_on_host(*this, [](int i) {
    char text[16];
    std::strncpy(text, "scythe 2020", sizeof text);
    text[i % 11] = static_cast<char>(std::toupper(text[i % 11]));
    std::memmove(text, text + i % 3, 12);
    const std::string_view view = text;
    return std::array<std::size_t, 5>{view.size(), view.find('t'), view == "Scythe 2020",
                                      std::strcmp(text, "cythe") < 0,
                                      std::isdigit(text[i % 9]) != 0};
  });
}

DEVICE_TEST(Library, ExactMaths) {
  expect_as_on_host(*this, [](int i) {
    const float x = 0.75F * i - 9;
    int exponent = 0;
    float whole = 0;
    const float mantissa = std::frexp(x, &exponent);
    const float fraction = std::modf(x, &whole);
    return std::tuple(mantissa, exponent, whole, fraction, std::fmod(x, 2.5F), std::lround(x),
                      std::scalbn(x, i), std::nextafter(x, 0.0F), std::remainder(x * 1.0, 4.0),
                      std::abs(i - 20), ffs(i), finitef(1 / x), isinff(1 / x), isnanf(x / x) != 0);
  });
}

DEVICE_TEST(Library, CallsThatProveDirect) {
  expect_as_on_host(*this, [](int i) { return apply(twice, i) + area_of(Square(i)); });
}
