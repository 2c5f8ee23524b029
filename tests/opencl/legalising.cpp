// What SPIR-V lacks and the lowering spells out, against the host's results.
#include "support.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <random>

namespace {

using Word = std::uint64_t;
using Wide = unsigned __int128;

/// Calls `Function` on many pairs of words, which have runs of zeros and of ones.
template <Word (*Function)(Word, Word)> void expect_as_on_host(scythe::test::DeviceTest &test) {
  constexpr int count = 4096;
  Word *words = test.shared<Word>(3 * count);
  std::mt19937_64 random; // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 2 * count; ++i) {
    const Word word = random() >> random() % 64 << (random() % 2 * (random() % 64));
    words[i] = random() % 2 != 0 ? word : ~word;
  }
  test.queue.parallel_for(
      count, [=](std::size_t i) { words[2 * count + i] = Function(words[i], words[count + i]); });
  test.queue.wait_and_throw();
  for (int i = 0; i < count; ++i)
    ASSERT_EQ(words[2 * count + i], Function(words[i], words[count + i]))
        << std::hex << words[i] << ' ' << words[count + i];
}

class Digest {
public:
  template <typename... Values> void add(Values... values) {
    ((sum_ = (sum_ ^ sum_ >> 29) * 0x9e3779b97f4a7c15 + fold(values)), ...);
  }
  Word sum() const { return sum_; }

private:
  template <typename T> static Word fold(T value) {
    if constexpr (std::is_floating_point_v<T>)
      return sycl::bit_cast<Word>(static_cast<double>(value));
    else
      return static_cast<Word>(value) + 3 * static_cast<Word>(static_cast<Wide>(value) >> 64);
  }
  Word sum_ = 0;
};

template <int Bits> Word mix_integers(Word a, Word b) {
  using Unsigned = unsigned _BitInt(Bits);
  using Signed = _BitInt(Bits);
  const auto x = static_cast<Unsigned>(Wide{b} << 64 | a),
             y = static_cast<Unsigned>(Wide{a} * a + b);
  const auto s = static_cast<Signed>(x), t = static_cast<Signed>(y);
  const unsigned shift = b % Bits;
  Digest digest;
  digest.add(x + y, x - y, x * y, x << shift, x >> shift, s >> shift, x < y, s < t, x == y);
  digest.add(x / ((y >> shift) | Unsigned{1}), s % ((t | Signed{3}) - Signed{1}));
  digest.add(static_cast<float>(x), static_cast<double>(s),
             static_cast<Signed>(static_cast<double>(s) / 3));
  digest.add(__builtin_clzg(x, Bits), __builtin_ctzg(x, Bits), __builtin_popcountg(x));
  Unsigned u = 0;
  Signed v = 0;
  digest.add(__builtin_add_overflow(x, y, &u), __builtin_sub_overflow(s, t, &v),
             __builtin_mul_overflow(x >> shift, y, &u), __builtin_mul_overflow(s >> shift, t, &v));
  digest.add(__builtin_elementwise_add_sat(s, t), __builtin_elementwise_sub_sat(x, y),
             __builtin_elementwise_max(s, t), __builtin_elementwise_bitreverse(x));
  digest.add(__builtin_elementwise_fshl(x, y, static_cast<Unsigned>(a)),
             __builtin_elementwise_fshr(x, y, static_cast<Unsigned>(a)), __builtin_bswap64(a));
  return digest.sum();
}

DEVICE_TEST(Legalising, IntegersOfAnyWidth) {
  expect_as_on_host<mix_integers<24>>(*this);
  expect_as_on_host<mix_integers<64>>(*this);
  expect_as_on_host<mix_integers<96>>(*this);
  expect_as_on_host<mix_integers<128>>(*this);
}

Word mix_reals(Word a, Word b) {
  const auto half = sycl::bit_cast<sycl::half>(static_cast<std::uint16_t>(a));
  // Near the range of a half, and often at a tie.
  const double near = std::ldexp(static_cast<double>(static_cast<std::int64_t>(b) >> a % 56),
                                 static_cast<int>(a % 56) - 46 - static_cast<int>(b % 47));
  const auto any = sycl::bit_cast<float>(static_cast<std::uint32_t>(a >> 32));
  Digest digest;
  digest.add(sycl::isnan(half) ? 1 : static_cast<float>(half));
  digest.add(sycl::bit_cast<std::uint16_t>(sycl::half(near)),
             sycl::bit_cast<std::uint16_t>(sycl::half(static_cast<float>(near))));
  digest.add(std::isnormal(any), std::isinf(any), std::isnan(any), std::ilogb(any),
             std::lround(near));
  return digest.sum();
}

DEVICE_TEST(Legalising, HalvesAndClassesOfReals) { expect_as_on_host<mix_reals>(*this); }

[[gnu::noinline]] const char *name_of(Word number) {
  static const char *const names[] = {"zero", "one", "two", nullptr};
  return names[number % 4];
}

Word read_table(Word a, Word b) {
  char text[40];
  std::memset(text, '.', sizeof text);
  if (const char *name = name_of(a))
    std::memcpy(text + b % 30, name, std::strlen(name) + 1);
  std::memmove(text + 1, text, a % 39);
  Digest digest;
  for (const char letter : text)
    digest.add(letter);
  return digest.sum();
}

DEVICE_TEST(Legalising, TablesOfPointersAndCopiesOfAnyLength) {
  expect_as_on_host<read_table>(*this);
}

DEVICE_TEST(Legalising, AtomicsOnNeighbouringBytes) {
  auto *bytes = shared<std::uint8_t>(8);
  queue.parallel_for(
      800, [=](std::size_t i) { __atomic_fetch_add(bytes + i % 8, i % 8, __ATOMIC_RELAXED); });
  EXPECT_THAT(read(bytes, 8), testing::ElementsAre(0, 100, 200, 44, 144, 244, 88, 188));
}

DEVICE_TEST(Printf, TakesWhatOpenClsOwnDoesNot) {
  char *text = shared<char>(8);
  std::strcpy(text, "%s|%zu\n");
  testing::internal::CaptureStdout();
  queue.single_task([=] {
    const char word[] = {'o', text[1], '\0'};
    std::printf(text, word, sizeof(Word));
    std::printf("100%% %*d|%-*.*f|%.*s|%hhd\n", 4, -7, 6, 1, 2.25, -1, name_of(text[7] + 2), 200);
  });
  queue.wait_and_throw();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "os|8\n100%   -7|2.2   |two|-56\n");
}

DEVICE_TEST(Errors, EachOfManyLaunchesKeepsItsOwn) {
  std::size_t errors = 0;
  sycl::queue failing(device, [&](const sycl::exception_list &list) { errors += list.size(); });
  for (int launch = 0; launch < 900; ++launch)
    failing.single_task([=] {
      if (launch % 3 == 0)
        throw launch;
    });
  failing.wait_and_throw();
  EXPECT_EQ(errors, 300U);
}

} // namespace
