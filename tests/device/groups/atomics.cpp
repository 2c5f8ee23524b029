// Atomic operations from many work-items at once.
#include "support.hpp"

namespace {

using namespace sycl;

template <typename T> auto atomically(T &object) {
  return atomic_ref<T, memory_order::relaxed, memory_scope::device>(object);
}

constexpr int count = 200;

template <typename T> void check_arithmetic(scythe::test::DeviceTest &test) {
  T *cells = test.shared<T>(6, T(100));
  T *tickets = test.shared<T>(count);
  test.queue.parallel_for(count, [=](int i) {
    tickets[i] = atomically(cells[0]).fetch_add(T(1));
    atomically(cells[1]) -= T(i % 4 == 0);
    atomically(cells[2]).fetch_min(T(i - 7));
    atomically(cells[3]).fetch_max(T(i - 7));
    T seen = atomically(cells[4]);
    while (!atomically(cells[4]).compare_exchange_weak(seen, T(seen + 2))) {
    }
    if (i == 0)
      atomically(cells[5]) = atomically(cells[5]).exchange(T(1)) / 2;
  });

  constexpr bool has_sign = std::numeric_limits<T>::is_signed;
  EXPECT_TRUE(test.read(cells, 6) == (std::vector{T(300), T(50), T(has_sign ? -7 : 0),
                                                  T(has_sign ? 192 : -1), T(500), T(50)}));
  std::sort(tickets, tickets + count);
  for (int i = 0; i < count; ++i)
    ASSERT_EQ(tickets[i], T(100 + i));
}

DEVICE_TEST(AtomicRef, Integers) {
  check_arithmetic<int>(*this);
  check_arithmetic<unsigned long long>(*this);
}

DEVICE_TEST(AtomicRef, Reals) {
  check_arithmetic<float>(*this);
  check_arithmetic<double>(*this);
}

/// Far more counters than a thread keeps to itself, and most amounts are zero.
template <typename T> void check_scattered_sums(scythe::test::DeviceTest &test) {
  constexpr unsigned items = 1 << 17;
  constexpr unsigned counters = 5000;
  const auto counter = [](unsigned i) { return (i * 0x9e3779b1U >> 9) % counters; };
  const auto amount = [](unsigned i) { return T(i % 7 < 4 ? 0 : i % 5); };
  T *sums = test.shared<T>(counters);
  test.queue.parallel_for(items, [=](unsigned i) { atomically(sums[counter(i)]) += amount(i); });

  std::vector<T> expected(counters);
  for (unsigned i = 0; i < items; ++i)
    expected[counter(i)] += amount(i);
  EXPECT_EQ(test.read(sums, counters), expected);
}

DEVICE_TEST(AtomicRef, ScatteredSums) {
  check_scattered_sums<int>(*this);
  check_scattered_sums<double>(*this);
}

DEVICE_TEST(AtomicRef, AddingZeroClearsTheSignOfZero) {
  auto *sums = shared<float>(count, -0.0F);
  queue.parallel_for(count, [=](int i) { atomically(sums[i]) += i % 3 == 0 ? 0.0F : -0.0F; });
  queue.wait_and_throw();
  for (int i = 0; i < count; ++i)
    ASSERT_EQ(std::signbit(sums[i]), i % 3 != 0) << i;
}

DEVICE_TEST(AtomicRef, ValuesThatShareAWord) { check_arithmetic<half>(*this); }

DEVICE_TEST(AtomicRef, BitsPointersAndTheOldSpelling) {
  auto *cells = shared<unsigned>(4, 0xff00U);
  auto *slots = shared<double>(count);
  auto **next = shared<double *>(1, slots);
  queue.parallel_for(count, [=](int i) {
    atomically(cells[0]) |= 1U << i % 4;
    atomically(cells[1]) &= ~(0x100U << i % 4);
    atomically(cells[2]) ^= i < 3 ? 1U : 0U;
    atomic_fetch_add(sycl::atomic<unsigned>(global_ptr<unsigned>(cells + 3)), 1);
    *atomically(*next)++ = 1;
  });
  EXPECT_EQ(read(cells, 4), (std::vector{0xff0fU, 0xf000U, 0xff01U, 0xff00U + count}));
  EXPECT_EQ(*next, slots + count);
  EXPECT_EQ(read(slots, count), std::vector(count, 1.0));
}

using Ordered = atomic_ref<int, memory_order::acq_rel, memory_scope::system,
                           access::address_space::ext_intel_global_device_space>;
static_assert(Ordered::default_read_order == memory_order::acquire);
static_assert(Ordered::default_write_order == memory_order::release);

} // namespace
