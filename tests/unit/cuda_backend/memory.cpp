#include "support.hpp"

#include <numeric>
#include <thread>

namespace scythe::test {
namespace {

TEST_F(CudaBackend, GivesNullForWhatCannotBeAllocated) {
  for (MemoryKind kind : {MemoryKind::host, MemoryKind::device, MemoryKind::shared})
    for (std::size_t alignment : {1, 4096})
      EXPECT_EQ(device().allocate(kind, SIZE_MAX - 8, alignment), nullptr);
  stand_in().results["cuMemAlloc_v2"] = Result::out_of_memory;
  EXPECT_EQ(device().allocate(MemoryKind::device, 1, 1), nullptr);
}

TEST_F(CudaBackend, NeverAsksForMoreManagedMemoryThanTheCardHas) {
  constexpr std::size_t most = StandIn::memory_bytes * 5 / 8;
  EXPECT_EQ(device().allocate(MemoryKind::shared, StandIn::memory_bytes, 1), nullptr);
  for (int round = 0; round < 2; ++round) {
    void *first = device().allocate(MemoryKind::shared, most, 1);
    ASSERT_NE(first, nullptr);
    EXPECT_EQ(device().allocate(MemoryKind::shared, most, 1), nullptr);
    device().deallocate(MemoryKind::shared, first, most);
  }
  EXPECT_THAT(calls(), Contains("cuMemAllocManaged").Times(2));
}

TEST_F(CudaBackend, AlignsOnOneThreadAndFreesOnAnother) {
  void *memory = nullptr;
  std::thread([&] { memory = device().allocate(MemoryKind::device, 100, 4096); }).join();
  ASSERT_NE(memory, nullptr);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(memory) % 4096, 0U);
  std::thread([&] { device().deallocate(MemoryKind::device, memory, 100); }).join();
  EXPECT_THAT(stand_in().device_memory, IsEmpty());
}

TEST_F(CudaBackend, FillsWithAnyPatternAtAnyAddress) {
  constexpr std::size_t capacity = 300'000;
  auto *memory = static_cast<unsigned char *>(device().allocate(MemoryKind::device, capacity, 1));
  const auto stream = device().create_stream();
  for (std::size_t size : {1, 2, 3, 4, 8, 24, 70'000})
    for (std::size_t start : {0, 1}) {
      std::vector<unsigned char> pattern(size);
      std::iota(pattern.begin(), pattern.end(), 1);
      const std::size_t count = (capacity - 2) / size;
      std::vector<unsigned char> expected(capacity);
      for (std::size_t index = 0; index < count * size; ++index)
        expected[start + index] = pattern[index % size];
      std::fill_n(memory, capacity, 0);
      stream->fill(memory + start, std::as_bytes(std::span(pattern)), count);
      EXPECT_TRUE(std::equal(expected.begin(), expected.end(), memory)) << size << " at " << start;
    }
  device().deallocate(MemoryKind::device, memory, capacity);
}

TEST_F(CudaBackend, CopiesWithinTheHostAfterEarlierCommands) {
  const int source = 5;
  int destination = 0;
  const auto stream = device().create_stream();
  stream->copy(&destination, &source, sizeof source);
  EXPECT_EQ(calls().back(), "cuStreamSynchronize");
  EXPECT_EQ(destination, 5);
}

} // namespace
} // namespace scythe::test
