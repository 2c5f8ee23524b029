// sycl_ext_oneapi_backend_level_zero, apart from ownership.
#include "level_zero/interop.hpp"

namespace scythe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Interop = InteropTest;

template <typename Call> void expect_error(sycl::errc code, const char *text, Call call) {
  try {
    call();
    ADD_FAILURE() << "nothing was thrown about: " << text;
  } catch (const sycl::exception &error) {
    EXPECT_EQ(error.code(), code) << error.what();
    EXPECT_THAT(error.what(), HasSubstr(text));
  }
}

TEST_F(Interop, FindsItsOwnObjectsAgain) {
  EXPECT_THAT(device.get_platform().get_info<sycl::info::platform::name>(),
              HasSubstr("Level-Zero"));
  EXPECT_EQ(sycl::make_platform<ze>(driver), device.get_platform());
  EXPECT_EQ(sycl::make_device<ze>(native.device), device);
  EXPECT_EQ(
      sycl::get_native<ze>(sycl::make_context<ze>({native.context, {device}, ownership::keep})),
      native.context);

  const sycl::queue batching(device,
                             sycl::ext::intel::property::queue::no_immediate_command_list());
  EXPECT_TRUE(std::holds_alternative<ze_command_queue_handle_t>(sycl::get_native<ze>(batching)));
  ZE_OK(zeEventQueryStatus(sycl::get_native<ze>(sycl::event())));

  const Bundle bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      context, {sycl::get_kernel_ids().front()});
  const std::vector<ze_module_handle_t> modules = sycl::get_native<ze>(bundle);
  ASSERT_EQ(modules.size(), 1U);
  std::uint32_t count = 0;
  ZE_OK(zeModuleGetKernelNames(modules.front(), &count, nullptr));
  EXPECT_EQ(count, 1U);
  std::size_t name_bytes = 0;
  ZE_OK(zeKernelGetName(sycl::get_native<ze>(bundle.get_kernel(bundle.get_kernel_ids().front())),
                        &name_bytes, nullptr));
  EXPECT_GT(name_bytes, 1U);
}

TEST_F(Interop, OrdersNativeWorkWithItsOwn) {
  int *numbers = native.shared<int>({1, 2, 3});
  ze_event_pool_handle_t pool = native.pool(1);
  ze_event_handle_t go = Native::event(pool);
  const auto list = std::get<ze_command_list_handle_t>(sycl::get_native<ze>(queue));
  ZE_OK(zeCommandListAppendMemoryCopy(list, numbers + 1, numbers, 4, nullptr, 1, &go));
  ze_event_handle_t done = sycl::get_native<ze>(queue.memcpy(numbers + 2, numbers + 1, 4));
  EXPECT_EQ(zeEventQueryStatus(done), ZE_RESULT_NOT_READY);
  EXPECT_FALSE(queue.khr_empty());
  ZE_OK(zeEventHostSignal(go));
  ZE_OK(zeEventHostSynchronize(done, UINT64_MAX));
  EXPECT_THAT(std::vector(numbers, numbers + 3), ElementsAre(1, 1, 1));
  queue.wait();
  ZE_OK(zeEventDestroy(go));
  ZE_OK(zeEventPoolDestroy(pool));
  ZE_OK(zeMemFree(native.context, numbers));
}

TEST_F(Interop, ShowsATaskTheMemoryOfBuffersAndImages) {
  std::vector<int> numbers{1, 2};
  std::vector<int> texels{3, 4};
  {
    sycl::buffer<int> values(numbers);
    sycl::image<1> picture(texels.data(), sycl::image_channel_order::r,
                           sycl::image_channel_type::signed_int32, sycl::range<1>(2));
    add(queue, values, 10);
    queue.submit([&](sycl::handler &commands) {
      const sycl::accessor source(values, commands, sycl::read_only);
      const auto target = picture.get_access<sycl::int4, sycl::access_mode::read_write>(commands);
      commands.host_task([this, source, target](const sycl::interop_handle &handle) {
        EXPECT_EQ(handle.get_native_context<ze>(), native.context);
        ze_image_handle_t image = handle.get_native_mem<ze>(target);
        EXPECT_THAT(native.read<int>(image, 2), ElementsAre(3, 4));
        ZE_OK(zeCommandListAppendImageCopyFromMemory(
            std::get<ze_command_list_handle_t>(handle.get_native_queue<ze>()), image,
            handle.get_native_mem<ze>(source), nullptr, nullptr, 0, nullptr));
      });
    });
  }
  EXPECT_THAT(texels, ElementsAre(11, 12));
}

TEST_F(Interop, GivesANativeKernelBuffersAndLocalMemory) {
  ze_module_handle_t module = native.module();
  const sycl::kernel reverse = sycl::make_kernel<ze>(
      {sycl::make_kernel_bundle<ze, sycl::bundle_state::executable>({module}, context),
       Native::kernel(module, "ReverseEachGroup")},
      context);
  std::vector<int> numbers{1, 2, 3, 4};
  sycl::buffer<int> values(numbers);
  queue.submit([&](sycl::handler &commands) {
    commands.set_args(sycl::accessor(values, commands), sycl::local_accessor<int>(2, commands));
    commands.parallel_for(sycl::nd_range<1>(4, 2), reverse);
  });
  EXPECT_THAT(contents_of(values), ElementsAre(2, 1, 4, 3));

  expect_error(sycl::errc::invalid, "ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE", [&] {
    queue.submit([&](sycl::handler &commands) {
      commands.set_args(std::array<int, 100>());
      commands.single_task(reverse);
    });
  });
}

TEST_F(Interop, RefusesNullHandles) {
  const auto refused = [](auto make) { expect_error(sycl::errc::invalid, "native", make); };
  const Bundle bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      context, std::vector<sycl::kernel_id>());
  refused([&] { sycl::make_platform<ze>(nullptr); });
  refused([&] { sycl::make_device<ze>(nullptr); });
  refused([&] { sycl::make_context<ze>({nullptr, {device}}); });
  refused([&] { sycl::make_queue<ze>({ze_command_queue_handle_t(), device}, context); });
  refused([&] { sycl::make_queue<ze>({ze_command_list_handle_t(), device}, context); });
  refused([&] { sycl::make_event<ze>({nullptr}, context); });
  refused([&] { sycl::make_buffer<ze, int>({nullptr}, context); });
  refused(
      [&] { sycl::make_kernel_bundle<ze, sycl::bundle_state::executable>({nullptr}, context); });
  refused([&] { sycl::make_kernel<ze>({bundle, nullptr}, context); });
  refused([&] {
    sycl::make_image<ze, 1>(
        {nullptr, sycl::image_channel_order::r, sycl::image_channel_type::fp32, sycl::range<1>(1)},
        context);
  });
  int on_the_stack = 0;
  refused([&] { sycl::make_buffer<ze, int>({&on_the_stack}, context); });
}

TEST_F(Interop, RefusesAnImageThatIsWronglyDescribedAndLeavesItAlone) {
  using order = sycl::image_channel_order;
  using type = sycl::image_channel_type;
  ze_image_handle_t handle = native.image(describe_image(
      ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, ZE_IMAGE_FORMAT_TYPE_UINT, 8, 4));
  const auto refused = [&](const char *text, order channels, type format, sycl::range<2> size) {
    expect_error(sycl::errc::invalid, text,
                 [&] { sycl::make_image<ze, 2>({handle, channels, format, size}, context); });
  };
  refused("each side", order::rgba, type::unsigned_int8, {8, 0});
  refused("packed", order::rgba, type::unorm_short_565, {8, 4});
  refused("three separate channels", order::rgb, type::unsigned_int8, {8, 4});
  refused("rows of 32", order::rgba, type::unsigned_int8, {4, 8});
  refused("128 bytes", order::rgba, type::fp32, {8, 4});
  EXPECT_THAT(trace.calls_on(handle), testing::Not(testing::Contains("zeImageDestroy")));
  ZE_OK(zeImageDestroy(handle));
}

TEST_F(Interop, RefusesObjectsOfAnotherBackEnd) {
  const auto refused = [](auto call) {
    expect_error(sycl::errc::backend_mismatch, "ext_oneapi_level_zero", call);
  };
  sycl::queue other(sycl::cpu_selector_v);
  const sycl::context foreign = other.get_context();
  refused([&] { sycl::get_native<ze>(foreign.get_platform()); });
  refused([&] { sycl::get_native<ze>(other.get_device()); });
  refused([&] { sycl::get_native<ze>(foreign); });
  refused([&] { sycl::get_native<ze>(other); });
  refused([&] { sycl::get_native<ze>(other.ext_oneapi_submit_barrier()); });
  refused([&] { sycl::get_native<sycl::backend::ext_oneapi_cuda>(queue); });
  refused([&] { sycl::make_context<ze>({native.context, {other.get_device()}}); });
  refused([&] { sycl::make_queue<ze>({sycl::get_native<ze>(queue), device}, foreign); });
  refused([&] { sycl::make_event<ze>({sycl::get_native<ze>(queue.prefetch(this, 1))}, foreign); });
  refused([&] { sycl::make_buffer<ze, int>({this}, foreign); });
}

} // namespace
} // namespace scythe::test
