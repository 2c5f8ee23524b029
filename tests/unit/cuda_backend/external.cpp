#include "runtime/backend_external.hpp"
#include "support.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace scythe::test {
namespace {

using backend::SemaphoreUse;

class CudaExternal : public CudaBackend {
protected:
  ~CudaExternal() override { close(file); }

  /// It rises if a descriptor leaks, and is `file` if that was closed.
  static int next_descriptor() {
    const int next = dup(STDERR_FILENO);
    close(next);
    return next;
  }

  const int file = memfd_create("exported", 0);
  const int first_free = next_descriptor();
};

TEST_F(CudaExternal, ADescriptorIsOnlyLentWhateverTheDriverDoes) {
  backend::External &external = *device().external();
  external.import_memory(file, 64, false);
  external.import_semaphore(file, true);
  EXPECT_EQ(next_descriptor(), first_free);

  stand_in().results["cuImportExternalMemory"] = Result::invalid_value;
  stand_in().results["cuImportExternalSemaphore"] = Result::invalid_value;
  EXPECT_THAT([&] { external.import_memory(file, 64, false); },
              fails_with(Error::Kind::invalid, "is not memory that Vulkan exported"));
  EXPECT_THAT([&] { external.import_semaphore(file, false); },
              fails_with(Error::Kind::invalid, "is not a semaphore that Vulkan exported"));
  EXPECT_EQ(next_descriptor(), first_free);
}

TEST_F(CudaExternal, MemoryThatIsTooSmallIsRefusedAndReleased) {
  EXPECT_THAT([&] { device().external()->import_memory(file, StandIn::memory_bytes + 1, false); },
              fails_with(Error::Kind::invalid, "too small"));
  EXPECT_THAT(calls(), Contains("cuDestroyExternalMemory"));
  EXPECT_THAT(stand_in().device_memory, IsEmpty());
}

TEST_F(CudaExternal, WhatIsMappedIsFreed) {
  auto memory = device().external()->import_memory(file, 4096, false);
  calls();
  memory->map_buffer(64, 128);
  memory->map_image(0, {{abi::ChannelType::float32, 1}, {8, 8, 0}});
  memory.reset();
  EXPECT_THAT(calls(),
              ElementsAre("cuExternalMemoryGetMappedBuffer", "cuMemFree_v2",
                          "cuExternalMemoryGetMappedMipmappedArray", "cuMipmappedArrayGetLevel",
                          "cuMipmappedArrayDestroy", "cuMemFree_v2", "cuDestroyExternalMemory"));
}

TEST_F(CudaExternal, LayersWithLevelsAreSpacedAsVulkanSpacesThem) {
  const auto memory = device().external()->import_memory(file, 1 << 20, false);
  memory->map_image(0, {{abi::ChannelType::float32, 1}, {37, 21, 0}, 0, 2});
  EXPECT_EQ(stand_in().mapped_levels, 2U);
  memory->map_image(0, {{abi::ChannelType::float32, 1}, {37, 21, 0}, 3, 2});
  EXPECT_EQ(stand_in().mapped_levels, 6U);
}

TEST_F(CudaExternal, ACommandKeepsItsSemaphore) {
  const auto stream = device().create_stream();
  backend::FacetWork wait =
      device().external()->import_semaphore(file, true)->command(SemaphoreUse::wait, 1ULL << 40);
  calls();
  EXPECT_EQ(stream->run(wait), 1U);
  EXPECT_EQ(stand_in().semaphore_value, 1ULL << 40);
  wait.reset();
  EXPECT_THAT(calls(), ElementsAre("cuWaitExternalSemaphoresAsync", "cuDestroyExternalSemaphore"));
}

} // namespace
} // namespace scythe::test
