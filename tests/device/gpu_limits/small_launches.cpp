// Loops that a small launch takes more trips of at a time than a large one does.

#include "support.hpp"

#include <cstdint>

namespace {

constexpr std::size_t max_trips = 70;

std::uint32_t hash_of(const std::uint32_t *words, std::size_t count) {
  std::uint32_t hash = 1;
  for (std::size_t i = 0; i < count; ++i)
    hash = hash * 31 + words[i];
  return hash;
}

DEVICE_TEST(GpuLimits, LoopsOfEveryLengthInSmallAndLargeLaunches) {
  auto *words = shared<std::uint32_t>(max_trips);
  for (std::size_t i = 0; i < max_trips; ++i)
    words[i] = i * i + 7;
  for (const std::size_t size : {256, 1 << 19, 256}) {
    std::vector<std::uint32_t> expected(size);
    for (std::size_t i = 0; i < size; ++i)
      expected[i] = hash_of(words, i % max_trips);
    auto *hashes = shared<std::uint32_t>(size);
    queue.parallel_for(size, [=](sycl::id<1> id) { hashes[id] = hash_of(words, id % max_trips); });
    EXPECT_TRUE(read(hashes, size) == expected) << size << " work-items";
  }
}

} // namespace
