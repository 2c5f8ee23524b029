// What is transferred is destroyed once, after its last use. What is kept is never destroyed, nor
// touched once the SYCL object has gone.
#include "level_zero/interop.hpp"

#include <future>
#include <numeric>

namespace scythe::test {

sycl::event add(sycl::queue &queue, sycl::buffer<int> &values, int amount,
                const sycl::event &after) {
  return queue.submit([&](sycl::handler &commands) {
    commands.depends_on(after);
    const sycl::accessor view(values, commands);
    commands.parallel_for(values.get_range(), [=](sycl::id<1> i) { view[i] += amount; });
  });
}

namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

class Ownership : public InteropTest, public testing::WithParamInterface<ownership> {
public:
  /// For when the SYCL object has just gone. `afterwards` must work without the native one.
  template <typename Handle, typename Destroy>
  void expect_end(
      Handle handle, const char *call, Destroy destroy,
      const std::function<void()> &afterwards = [] {}) {
    const std::vector<std::string> calls = trace.calls_on(handle);
    if (GetParam() == ownership::transfer) {
      EXPECT_THAT(calls, Contains(call).Times(1));
      EXPECT_EQ(calls.empty() ? "" : calls.back(), call);
      // Its address is free to be that of a new object.
      return afterwards();
    }
    EXPECT_THAT(calls, Not(Contains(call)));
    afterwards();
    EXPECT_THAT(trace.calls_on(handle), IsEmpty());
    ZE_OK(destroy(handle));
  }

  sycl::buffer<int> values{start_.begin(), start_.end()};

private:
  static inline const std::vector<int> start_{1, 2, 3};
};

INSTANTIATE_TEST_SUITE_P(, Ownership, testing::Values(ownership::transfer, ownership::keep),
                         [](auto info) {
                           return info.param == ownership::keep ? "keep" : "transfer";
                         });

TEST_P(Ownership, OfAContext) {
  ze_context_handle_t handle = new_context(driver);
  sycl::event last;
  {
    const sycl::context adopted = sycl::make_context<ze>({handle, {device}, GetParam()});
    EXPECT_EQ(sycl::get_native<ze>(adopted), handle);
    sycl::queue own(adopted, device, sycl::property::queue::enable_profiling());
    EXPECT_EQ(own.get_device(), device);

    int *memory = sycl::malloc_device<int>(1, own);
    auto found =
        blank<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
    ZE_OK(zeMemGetAllocProperties(handle, memory, &found, nullptr));
    EXPECT_EQ(found.type, ZE_MEMORY_TYPE_DEVICE);
    EXPECT_EQ(sycl::get_pointer_device(memory, adopted), device);
    sycl::free(memory, adopted);

    add(queue, values, 10);
    last = add(own, values, 100);
  }
  expect_end(handle, "zeContextDestroy", zeContextDestroy, [&] {
    last.wait();
    EXPECT_GT(last.get_profiling_info<sycl::info::event_profiling::command_end>(), 0U);
    add(queue, values, 1000);
    EXPECT_THAT(contents_of(values), ElementsAre(1111, 1112, 1113));
  });
}

TEST_P(Ownership, OfACommandQueue) {
  ze_command_queue_handle_t handle = native.queue();
  {
    sycl::queue adopted = sycl::make_queue<ze>({handle, device, GetParam()}, context);
    EXPECT_EQ(std::get<ze_command_queue_handle_t>(sycl::get_native<ze>(adopted)), handle);
    add(adopted, values, 10);
    add(adopted, values, 100);
  }
  expect_end(handle, "zeCommandQueueDestroy", zeCommandQueueDestroy,
             [&] { EXPECT_THAT(contents_of(values), ElementsAre(111, 112, 113)); });
}

TEST_P(Ownership, OfAnImmediateList) {
  ze_command_list_handle_t handle = native.immediate_list();
  {
    sycl::queue adopted = sycl::make_queue<ze>(
        {handle, device, GetParam(), sycl::property::queue::in_order()}, context);
    EXPECT_EQ(std::get<ze_command_list_handle_t>(sycl::get_native<ze>(adopted)), handle);
    EXPECT_TRUE(adopted.is_in_order());
    add(adopted, values, 10);
  }
  expect_end(handle, "zeCommandListDestroy", zeCommandListDestroy,
             [&] { EXPECT_THAT(contents_of(values), ElementsAre(11, 12, 13)); });
}

TEST_P(Ownership, OfAnEvent) {
  ze_event_pool_handle_t pool = native.pool(1);
  ze_event_handle_t handle = Native::event(pool);
  // It keeps the second command from looking at the event until that has gone.
  std::promise<void> gate;
  {
    const sycl::event adopted = sycl::make_event<ze>({handle, GetParam()}, context);
    EXPECT_EQ(sycl::get_native<ze>(adopted), handle);
    const sycl::event first = add(queue, values, 10, adopted);
    queue.submit([&](sycl::handler &commands) {
      const sycl::accessor held(values, commands, sycl::read_write_host_task);
      commands.host_task([&gate] { gate.get_future().wait(); });
    });
    add(queue, values, 100, adopted);
    EXPECT_NE(first.get_info<sycl::info::event::command_execution_status>(),
              sycl::info::event_command_status::complete);
    ZE_OK(zeEventHostSignal(handle));
  }
  expect_end(handle, "zeEventDestroy", zeEventDestroy, [&] {
    gate.set_value();
    EXPECT_THAT(contents_of(values), ElementsAre(111, 112, 113));
  });
  ZE_OK(zeEventPoolDestroy(pool));
}

TEST_P(Ownership, OfAnEventThatComesLate) {
  ze_event_pool_handle_t pool = native.pool(1);
  ze_event_handle_t handle = Native::event(pool);
  sycl::event added = add(queue, values, 10, sycl::make_event<ze>({handle, GetParam()}, context));
  EXPECT_THAT(trace.calls_on(handle), Not(Contains("zeEventDestroy")));
  EXPECT_NE(added.get_info<sycl::info::event::command_execution_status>(),
            sycl::info::event_command_status::complete);
  ZE_OK(zeEventHostSignal(handle));
  added.wait();
  EXPECT_THAT(contents_of(values), ElementsAre(11, 12, 13));
  const bool is_kept = GetParam() == ownership::keep;
  EXPECT_EQ(trace.calls_on(handle), std::vector<std::string>(is_kept ? 0 : 1, "zeEventDestroy"));
  if (is_kept)
    ZE_OK(zeEventDestroy(handle));
  ZE_OK(zeEventPoolDestroy(pool));
}

TEST_P(Ownership, OfAnEventThatNeverComes) {
  ze_event_pool_handle_t pool = native.pool(1);
  ze_event_handle_t handle = Native::event(pool);
  sycl::make_event<ze>({handle, GetParam()}, context);
  expect_end(handle, "zeEventDestroy", zeEventDestroy);
  ZE_OK(zeEventPoolDestroy(pool));
}

TEST_P(Ownership, OfMemory) {
  int *memory = native.shared<int>({5, 6});
  {
    auto adopted = sycl::make_buffer<ze, int>({memory, GetParam()}, context);
    EXPECT_EQ(sycl::get_native<ze>(adopted), memory);
    add(queue, adopted, 10);
    EXPECT_THAT(contents_of(adopted), ElementsAre(15, 16));
    adopted.get_host_access()[1] = 7;
  }
  expect_end(memory, "zeMemFree", [&](int *kept) {
    EXPECT_THAT(std::vector(kept, kept + 2), ElementsAre(15, 7));
    return zeMemFree(native.context, kept);
  });
}

TEST_P(Ownership, OfAModuleAndItsKernel) {
  for (const bool asks_of_module : {false, true}) {
    ze_module_handle_t module = native.module();
    ze_kernel_handle_t kernel = Native::kernel(module, "Scale");
    float *numbers = native.shared<float>({1, 2, 3});
    {
      // The kernel outlives the bundle that it was made with.
      const sycl::kernel adopted =
          sycl::make_kernel<ze>({sycl::make_kernel_bundle<ze, sycl::bundle_state::executable>(
                                     {module, GetParam()}, context),
                                 kernel, GetParam()},
                                context);
      EXPECT_EQ(sycl::get_native<ze>(adopted), kernel);
      EXPECT_THAT(sycl::get_native<ze>(adopted.get_kernel_bundle()), ElementsAre(module));
      queue.submit([&](sycl::handler &commands) {
        commands.set_args(2.0F, numbers);
        commands.parallel_for(sycl::range<1>(3), adopted);
      });
      if (GetParam() == ownership::transfer)
        queue.wait();
    }
    EXPECT_THAT(std::vector(numbers, numbers + 3), ElementsAre(2, 4, 6));
    const auto destroy_both = [&](const void *) {
      ZE_OK(zeKernelDestroy(kernel));
      return zeModuleDestroy(module);
    };
    if (asks_of_module)
      expect_end(module, "zeModuleDestroy", destroy_both);
    else
      expect_end(kernel, "zeKernelDestroy", destroy_both);
    ZE_OK(zeMemFree(native.context, numbers));
  }
}

template <int Dimensions> auto coordinates_of(sycl::id<Dimensions> at) {
  if constexpr (Dimensions == 1)
    return static_cast<int>(at[0]);
  else if constexpr (Dimensions == 2)
    return sycl::int2(at[0], at[1]);
  else
    return sycl::int4(at[0], at[1], at[2], 0);
}

/// Has a kernel add one to every channel of a native image.
template <int Dimensions, typename Channel>
void check_image(Ownership &test, sycl::range<Dimensions> size, sycl::image_channel_order order,
                 sycl::image_channel_type type, ze_image_format_layout_t layout, int channels) {
  const ze_image_type_t kinds[] = {ZE_IMAGE_TYPE_1D, ZE_IMAGE_TYPE_2D, ZE_IMAGE_TYPE_3D};
  ze_image_handle_t handle =
      test.native.image(describe_image(kinds[Dimensions - 1], layout, ZE_IMAGE_FORMAT_TYPE_UINT,
                                       size[0], size[1 % Dimensions], size[2 % Dimensions]));
  std::vector<Channel> texels(size.size() * channels);
  std::iota(texels.begin(), texels.end(), 0);
  test.native.write(handle, texels.data());
  std::iota(texels.begin(), texels.end(), 1);
  {
    auto adopted = sycl::make_image<ze, Dimensions>({handle, order, type, size, test.GetParam()},
                                                    test.context);
    test.queue.submit([&](sycl::handler &commands) {
      const auto view =
          adopted.template get_access<sycl::uint4, sycl::access_mode::read_write>(commands);
      commands.parallel_for(size, [=](sycl::id<Dimensions> at) {
        view.write(coordinates_of(at), view.read(coordinates_of(at)) + 1U);
      });
    });
    test.queue.wait();
    EXPECT_EQ(test.native.read<Channel>(handle, texels.size()), texels);
    EXPECT_EQ(sycl::get_native<ze>(adopted), handle);

    adopted.template get_access<sycl::uint4, sycl::access_mode::write>().write(
        coordinates_of(sycl::id<Dimensions>()), sycl::uint4(200));
    std::fill_n(texels.begin(), channels, 200);
  }
  test.expect_end(handle, "zeImageDestroy", [&](ze_image_handle_t kept) {
    EXPECT_EQ(test.native.read<Channel>(kept, texels.size()), texels);
    return zeImageDestroy(kept);
  });
}

TEST_P(Ownership, OfImages) {
  using order = sycl::image_channel_order;
  using type = sycl::image_channel_type;
  check_image<1, std::uint32_t>(*this, {7}, order::r, type::unsigned_int32,
                                ZE_IMAGE_FORMAT_LAYOUT_32, 1);
  check_image<2, std::uint8_t>(*this, {8, 4}, order::rgba, type::unsigned_int8,
                               ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, 4);
  check_image<3, std::uint16_t>(*this, {5, 3, 2}, order::rg, type::unsigned_int16,
                                ZE_IMAGE_FORMAT_LAYOUT_16_16, 2);
}

} // namespace
} // namespace scythe::test
