#include "support.hpp"

#include <set>

namespace scythe::backend {
namespace {

using CpuMemory = CpuTest;

TEST_F(CpuMemory, IsAlignedAndUsableToItsEnd) {
  for (const std::size_t bytes : {1, 4097, 2 << 20, (5 << 20) + 3}) {
    for (const std::size_t alignment : {1, 256, 1 << 16, 8 << 20}) {
      auto *array = static_cast<char *>(device().allocate(MemoryKind::shared, bytes, alignment));
      ASSERT_NE(array, nullptr);
      EXPECT_EQ(reinterpret_cast<std::uintptr_t>(array) % alignment, 0U);
      array[0] = array[bytes - 1] = 1;
      device().deallocate(MemoryKind::shared, array, bytes);
    }
  }
}

TEST_F(CpuMemory, LargeArraysStartInDifferentCacheSets) {
  constexpr std::size_t bytes = 4 << 20;
  std::set<std::uintptr_t> offsets;
  for (int count = 0; count < 8; ++count) {
    void *array = device().allocate(MemoryKind::device, bytes, 8);
    offsets.insert(reinterpret_cast<std::uintptr_t>(array) % 4096);
    device().deallocate(MemoryKind::device, array, bytes);
  }
  EXPECT_EQ(offsets.size(), 8U);
}

TEST_F(CpuMemory, AnImpossibleRequestGivesNull) {
  EXPECT_EQ(device().allocate(MemoryKind::device, SIZE_MAX, 8), nullptr);
  EXPECT_EQ(device().allocate(MemoryKind::host, device().info().global_memory_bytes + 1, 8),
            nullptr);
  EXPECT_EQ(device().allocate(MemoryKind::shared, 4 << 20, std::size_t{1} << 63), nullptr);
}

} // namespace
} // namespace scythe::backend
