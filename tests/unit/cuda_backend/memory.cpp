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
  device().free_memory_bytes();
  EXPECT_THAT(stand_in().device_memory, IsEmpty());
}

TEST_F(CudaBackend, ReusesFreedMemoryOfTheSameKindAndNearlyTheSize) {
  for (MemoryKind kind : {MemoryKind::host, MemoryKind::device}) {
    void *first = device().allocate(kind, 8000, 1);
    calls();
    device().deallocate(kind, first, 8000);
    EXPECT_EQ(device().allocate(kind, 7500, 1), first);
    device().deallocate(kind, first, 7500);
    EXPECT_THAT(calls(), IsEmpty());
    for (std::size_t bytes : {4000, 9000}) {
      void *other = device().allocate(kind, bytes, 1);
      EXPECT_NE(other, first);
      device().deallocate(kind, other, bytes);
    }
  }
}

TEST_F(CudaBackend, KeepsLittleFreedMemory) {
  constexpr std::size_t limit = StandIn::memory_bytes / 32;
  for (std::size_t bytes : {limit / 4 - 1, limit / 2, limit * 3 / 4 - 1, limit * 2})
    device().deallocate(MemoryKind::device, device().allocate(MemoryKind::device, bytes, 1), bytes);
  EXPECT_THAT(stand_in().device_memory,
              testing::UnorderedElementsAre(testing::Pair(testing::_, limit / 4),
                                            testing::Pair(testing::_, limit * 3 / 4)));
}

TEST_F(CudaBackend, GivesUpFreedMemoryWhenTheDriverRunsOut) {
  device().deallocate(MemoryKind::device, device().allocate(MemoryKind::device, 100, 1), 100);
  calls();
  stand_in().results["cuMemAlloc_v2"] = Result::out_of_memory;
  EXPECT_EQ(device().allocate(MemoryKind::device, 5000, 1), nullptr);
  EXPECT_THAT(calls(), ElementsAre("cuMemAlloc_v2", "cuMemFree_v2", "cuMemAlloc_v2"));
}

/// Has enough live allocations that further small ones share the driver's blocks.
class CrowdedCudaBackend : public CudaBackend {
protected:
  void SetUp() override {
    CudaBackend::SetUp();
    for (void *&each : crowd_)
      each = device().allocate(MemoryKind::device, 1, 1);
    EXPECT_THAT(calls(), Contains("cuMemAlloc_v2").Times(crowd_.size()));
  }

  void TearDown() override {
    for (void *each : crowd_)
      device().deallocate(MemoryKind::device, each, 1);
    device().free_memory_bytes();
    EXPECT_THAT(stand_in().device_memory, IsEmpty());
    CudaBackend::TearDown();
  }

private:
  std::array<void *, 1024> crowd_{};
};

TEST_F(CrowdedCudaBackend, CutsSmallAllocationsApartFromFewBlocks) {
  std::map<char *, std::size_t> live;
  const auto add = [&](std::size_t bytes, std::size_t alignment) {
    auto *start = static_cast<char *>(device().allocate(MemoryKind::device, bytes, alignment));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(start) % alignment, 0U);
    EXPECT_TRUE(live.emplace(start, bytes).second);
  };
  for (std::size_t index = 0; index < 600; ++index)
    add(index % 3 * 256, index % 2 == 0 ? 1 : 1024);
  EXPECT_THAT(calls(), Contains("cuMemAlloc_v2").Times(testing::Le(15)));

  for (auto each = live.begin(); each != live.end(); each = std::next(live.erase(each)))
    device().deallocate(MemoryKind::device, each->first, each->second);
  for (std::size_t index = 0; index < 20; ++index)
    add(1, 1);
  EXPECT_THAT(calls(), IsEmpty());

  const char *last_end = nullptr;
  for (const auto [start, bytes] : live) {
    EXPECT_LT(last_end, start);
    last_end = start + bytes;
    const auto [block, size] =
        *std::prev(stand_in().device_memory.upper_bound(backend::cuda::to_address(start)));
    EXPECT_LT(backend::cuda::to_address(last_end), block + size);
    device().deallocate(MemoryKind::device, start, bytes);
  }
}

TEST_F(CrowdedCudaBackend, LeavesLargeAndSharedAllocationsToTheDriver) {
  for (const auto [kind, bytes] :
       {std::pair(MemoryKind::shared, 100), {MemoryKind::device, 5000}}) {
    void *memory = device().allocate(kind, bytes, 1);
    EXPECT_LT(stand_in().device_memory.at(backend::cuda::to_address(memory)), bytes + 257U);
    device().deallocate(kind, memory, bytes);
  }
}

TEST_F(CrowdedCudaBackend, GivesASmallAllocationWhereNoLargeBlockFits) {
  int attempts = 0;
  stand_in().on_call = [&](const std::string &symbol) {
    return symbol == "cuMemAlloc_v2" && ++attempts == 1 ? Result::out_of_memory : Result::success;
  };
  void *memory = device().allocate(MemoryKind::device, 100, 1);
  stand_in().on_call = nullptr;
  EXPECT_EQ(stand_in().device_memory.at(backend::cuda::to_address(memory)), 256U);
  device().deallocate(MemoryKind::device, memory, 100);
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
