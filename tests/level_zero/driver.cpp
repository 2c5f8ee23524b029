// The driver's memory, commands and images, as a plain Level Zero program sees them.
#include "level_zero/native.hpp"

#include <numeric>

namespace scythe::test {
namespace {

using testing::ElementsAre;
using Driver = DriverTest;

constexpr std::uint64_t a_moment = 2'000'000;

TEST_F(Driver, DescribesItself) {
  auto properties = blank<ze_device_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  ZE_OK(zeDeviceGetProperties(device, &properties));
  EXPECT_STRNE(properties.name, "");
  EXPECT_EQ(properties.timerResolution, 1U);

  ze_driver_extension_properties_t extension{};
  std::uint32_t count = 1;
  ZE_OK(zeDriverGetExtensionProperties(driver, &count, &extension));
  EXPECT_STREQ(extension.name, "ZE_scythe_module");
}

TEST_F(Driver, SaysWhatItLacks) {
  void *address = nullptr;
  ZE_FAILS(UNSUPPORTED_FEATURE, zeVirtualMemReserve(context, context, 1 << 21, &address));
  ZE_FAILS(UNSUPPORTED_FEATURE, zeContextSystemBarrier(context, device));
  const ze_event_pool_desc_t between_processes{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                               ZE_EVENT_POOL_FLAG_IPC, 1};
  ze_event_pool_handle_t events = nullptr;
  ZE_FAILS(UNSUPPORTED_FEATURE,
           zeEventPoolCreate(context, &between_processes, 0, nullptr, &events));
}

TEST_F(Driver, KnowsTheAllocationsOfEachContext) {
  int *values = shared<int>({1, 2, 3});
  auto found =
      blank<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  ze_device_handle_t home = nullptr;
  ZE_OK(zeMemGetAllocProperties(context, values + 2, &found, &home));
  EXPECT_EQ(found.type, ZE_MEMORY_TYPE_SHARED);
  EXPECT_EQ(home, device);
  void *base = nullptr;
  std::size_t bytes = 0;
  ZE_OK(zeMemGetAddressRange(context, values + 2, &base, &bytes));
  EXPECT_EQ(base, values);
  EXPECT_EQ(bytes, 12U);

  ze_context_handle_t other = new_context(driver);
  ZE_OK(zeMemGetAllocProperties(other, values, &found, nullptr));
  EXPECT_EQ(found.type, ZE_MEMORY_TYPE_UNKNOWN);
  ZE_FAILS(INVALID_ARGUMENT, zeMemFree(other, values));
  ZE_OK(zeContextDestroy(other));
  ZE_OK(zeMemFree(context, values));
  ZE_FAILS(INVALID_ARGUMENT, zeMemFree(context, values));

  const auto there = blank<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  ZE_FAILS(UNSUPPORTED_SIZE, zeMemAllocDevice(context, &there, SIZE_MAX, 0, device, &base));
  ZE_FAILS(UNSUPPORTED_ALIGNMENT, zeMemAllocDevice(context, &there, 8, 3, device, &base));
}

TEST_F(Driver, RunsAListAgainAndAgain) {
  int *values = shared<int>({1, 2, 3});
  ze_command_queue_handle_t engine = queue();
  ze_command_list_handle_t commands = list();
  const int nine = 9;
  ZE_OK(zeCommandListAppendMemoryCopy(commands, values, values + 1, 4, nullptr, 0, nullptr));
  ZE_OK(zeCommandListAppendBarrier(commands, nullptr, 0, nullptr));
  ZE_OK(zeCommandListAppendMemoryFill(commands, values + 1, &nine, 4, 8, nullptr, 0, nullptr));
  ZE_OK(zeCommandListClose(commands));
  EXPECT_EQ(values[0], 1);

  const auto description = blank<ze_fence_desc_t>(ZE_STRUCTURE_TYPE_FENCE_DESC);
  ze_fence_handle_t fence = nullptr;
  ZE_OK(zeFenceCreate(engine, &description, &fence));
  EXPECT_EQ(zeFenceQueryStatus(fence), ZE_RESULT_NOT_READY);
  ZE_OK(zeCommandQueueExecuteCommandLists(engine, 1, &commands, fence));
  ZE_OK(zeFenceHostSynchronize(fence, UINT64_MAX));
  EXPECT_THAT(std::vector(values, values + 3), ElementsAre(2, 9, 9));
  ZE_OK(zeFenceReset(fence));
  EXPECT_EQ(zeFenceHostSynchronize(fence, a_moment), ZE_RESULT_NOT_READY);
  ZE_OK(zeCommandQueueExecuteCommandLists(engine, 1, &commands, nullptr));
  ZE_OK(zeCommandQueueSynchronize(engine, UINT64_MAX));
  EXPECT_THAT(std::vector(values, values + 3), ElementsAre(9, 9, 9));

  ZE_OK(zeFenceDestroy(fence));
  ZE_OK(zeCommandListDestroy(commands));
  ZE_OK(zeCommandQueueDestroy(engine));
  ZE_OK(zeMemFree(context, values));
}

TEST_F(Driver, HoldsCommandsBackForEvents) {
  int *values = shared<int>({1, 2, 3});
  ze_event_pool_handle_t events = pool(3);
  ze_event_handle_t go = event(events, 0);
  ze_event_handle_t halfway = event(events, 1);
  ze_event_handle_t done = event(events, 2);
  ze_command_list_handle_t first = immediate_list();
  ze_command_list_handle_t second = immediate_list();
  ZE_OK(zeCommandListAppendMemoryCopy(second, values + 2, values + 1, 4, nullptr, 1, &halfway));
  ZE_OK(zeCommandListAppendEventReset(second, go));
  ZE_OK(zeCommandListAppendSignalEvent(second, done));
  ZE_OK(zeCommandListAppendMemoryCopy(first, values + 1, values, 4, halfway, 1, &go));
  EXPECT_EQ(zeEventHostSynchronize(done, a_moment), ZE_RESULT_NOT_READY);
  EXPECT_EQ(values[1], 2);

  std::uint64_t before = 0;
  std::uint64_t ignored = 0;
  ZE_OK(zeDeviceGetGlobalTimestamps(device, &ignored, &before));
  ZE_OK(zeEventHostSignal(go));
  ZE_OK(zeEventHostSynchronize(done, UINT64_MAX));
  EXPECT_THAT(std::vector(values, values + 3), ElementsAre(1, 1, 1));
  EXPECT_EQ(zeEventQueryStatus(go), ZE_RESULT_NOT_READY);
  ze_kernel_timestamp_result_t times{};
  ZE_OK(zeEventQueryKernelTimestamp(halfway, &times));
  EXPECT_LE(before, times.global.kernelStart);
  EXPECT_LE(times.global.kernelStart, times.global.kernelEnd);

  // This never comes, and must not keep the list from being destroyed.
  ZE_OK(zeCommandListAppendWaitOnEvents(first, 1, &go));
  for (ze_command_list_handle_t each : {first, second})
    ZE_OK(zeCommandListDestroy(each));
  for (ze_event_handle_t each : {go, halfway, done})
    ZE_OK(zeEventDestroy(each));
  ZE_OK(zeEventPoolDestroy(events));
  ZE_OK(zeMemFree(context, values));
}

TEST_F(Driver, CopiesRegionsOfMemoryAndOfImages) {
  std::vector<char> cube(27);
  std::iota(cube.begin(), cube.end(), 0);
  std::vector<char> corner(8);
  const ze_copy_region_t whole{0, 0, 0, 2, 2, 2};
  const ze_copy_region_t inner{1, 1, 1, 2, 2, 2};
  run([&](ze_command_list_handle_t commands) {
    return zeCommandListAppendMemoryCopyRegion(commands, corner.data(), &whole, 2, 4, cube.data(),
                                               &inner, 3, 9, nullptr, 0, nullptr);
  });
  EXPECT_THAT(corner, ElementsAre(13, 14, 16, 17, 22, 23, 25, 26));

  const auto volume = [&](std::uint32_t side) {
    return image(describe_image(ZE_IMAGE_TYPE_3D, ZE_IMAGE_FORMAT_LAYOUT_8,
                                ZE_IMAGE_FORMAT_TYPE_SINT, side, side, side));
  };
  ze_image_handle_t large = volume(3);
  ze_image_handle_t small = volume(2);
  write(large, cube.data());
  run([&](ze_command_list_handle_t commands) {
    const auto copy = [&](ze_image_handle_t to, const ze_image_region_t &from) {
      const ze_image_region_t start{0, 0, 0, 2, 2, 2};
      return zeCommandListAppendImageCopyRegion(commands, to, large, &start, &from, nullptr, 0,
                                                nullptr);
    };
    ZE_FAILS(INVALID_ARGUMENT, copy(small, {2, 0, 0, 2, 2, 2}));
    ZE_FAILS(OVERLAPPING_REGIONS, copy(large, {1, 1, 1, 2, 2, 2}));
    return copy(small, {1, 1, 1, 2, 2, 2});
  });
  EXPECT_EQ(read<char>(small, 8), corner);
  ZE_OK(zeImageDestroy(large));
  ZE_OK(zeImageDestroy(small));
}

TEST_F(Driver, RefusesImagesThatCannotBe) {
  const auto attempt = [&](ze_image_format_layout_t layout, ze_image_format_type_t type,
                           std::uint32_t width) {
    const ze_image_desc_t description = describe_image(ZE_IMAGE_TYPE_2D, layout, type, width, 4);
    ze_image_handle_t made = nullptr;
    return zeImageCreate(context, device, &description, &made);
  };
  ZE_FAILS(UNSUPPORTED_SIZE, attempt(ZE_IMAGE_FORMAT_LAYOUT_8, ZE_IMAGE_FORMAT_TYPE_UINT, 0));
  ZE_FAILS(UNSUPPORTED_SIZE, attempt(ZE_IMAGE_FORMAT_LAYOUT_8, ZE_IMAGE_FORMAT_TYPE_UINT, 1 << 20));
  ZE_FAILS(UNSUPPORTED_IMAGE_FORMAT,
           attempt(ZE_IMAGE_FORMAT_LAYOUT_8, ZE_IMAGE_FORMAT_TYPE_FLOAT, 4));
  ZE_FAILS(UNSUPPORTED_IMAGE_FORMAT,
           attempt(ZE_IMAGE_FORMAT_LAYOUT_NV12, ZE_IMAGE_FORMAT_TYPE_UINT, 4));
}

} // namespace
} // namespace scythe::test
