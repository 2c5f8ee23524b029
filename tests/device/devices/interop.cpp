// Native CUDA calls among SYCL's. The driver is opened by name, so no toolkit is needed.
#include "runtime/checks.hpp"
#include "support.hpp"

#include <dlfcn.h>

#include <thread>

namespace {

using scythe::test::contents;
using testing::Each;

class Double;

constexpr sycl::backend cuda = sycl::backend::ext_oneapi_cuda;
constexpr std::size_t count = 1024;

template <typename... Arguments> void call(const char *symbol, Arguments... arguments) {
  void *function = dlsym(dlopen("libcuda.so.1", RTLD_NOW), symbol);
  ASSERT_EQ(reinterpret_cast<int (*)(Arguments...)>(function)(arguments...), 0) << symbol;
}

/// Starts late, so that whatever fails to wait for it is caught.
template <typename Address> void fill_slowly(CUstream stream, Address address, int value) {
  const auto pause = [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(30)); };
  call("cuLaunchHostFunc", stream, +pause, nullptr);
  call("cuMemsetD32Async", address, value, count, stream);
}

/// Reads on a queue of its own, which waits for nothing but `after`.
std::vector<int> fetch(const sycl::device &device, const int *memory, const sycl::event &after) {
  std::vector<int> values(count);
  sycl::queue(device).copy(memory, values.data(), count, after).wait();
  return values;
}

DEVICE_TEST(Interop, TheWrongBackEndIsAMismatch) {
  if (device.get_backend() == cuda)
    return;
  const sycl::context context = queue.get_context();
  EXPECT_SYCL_ERROR(backend_mismatch, testing::PrintToString(device.get_backend()),
                    sycl::get_native<cuda>(device));
  EXPECT_SYCL_ERROR(backend_mismatch, "", sycl::get_native<cuda>(device.get_platform()));
  EXPECT_SYCL_ERROR(backend_mismatch, "", sycl::get_native<cuda>(context));
  EXPECT_SYCL_ERROR(backend_mismatch, "", sycl::get_native<cuda>(queue));
  EXPECT_SYCL_ERROR(backend_mismatch, "", sycl::make_queue<cuda>(nullptr, context));
  EXPECT_SYCL_ERROR(backend_mismatch, "", sycl::make_event<cuda>(nullptr, context));
  EXPECT_SYCL_ERROR(backend_mismatch, "", (sycl::make_buffer<cuda, int>(0, context)));

  bool has_run = false;
  const sycl::event done = queue.submit([&](sycl::handler &commands) {
    commands.ext_codeplay_enqueue_native_command([&](const sycl::interop_handle &handle) {
      EXPECT_SYCL_ERROR(backend_mismatch, "", handle.get_native_queue<cuda>());
      has_run = true;
    });
  });
  done.wait();
  EXPECT_TRUE(has_run);
  EXPECT_SYCL_ERROR(backend_mismatch, "", sycl::get_native<cuda>(done));
  EXPECT_FALSE(sycl::ext::oneapi::cuda::has_native_event(done));
}

DEVICE_TEST(Interop, DevicesAndContextsGoThereAndBack) {
  if (device.get_backend() != cuda)
    return;
  const sycl::platform platform = device.get_platform();
  EXPECT_EQ(sycl::make_platform<cuda>(sycl::get_native<cuda>(platform)), platform);
  EXPECT_EQ(sycl::make_device<cuda>(sycl::get_native<cuda>(device)), device);
  EXPECT_SYCL_ERROR(invalid, "does not exist", sycl::make_device<cuda>(1000));

  CUcontext primary = nullptr;
  call("cuDevicePrimaryCtxRetain", &primary, sycl::get_native<cuda>(device));
  EXPECT_EQ(sycl::get_native<cuda>(sycl::context(device)), primary);
  EXPECT_EQ(sycl::make_context<cuda>(primary).get_devices(), std::vector{device});
  EXPECT_SYCL_ERROR(invalid, "is null", sycl::make_context<cuda>(nullptr));
  EXPECT_SYCL_ERROR(invalid, "primary",
                    sycl::make_context<cuda>(reinterpret_cast<CUcontext>(&primary)));
}

DEVICE_TEST(Interop, NativeWorkKeepsItsPlaceInTheQueue) {
  if (device.get_backend() != cuda)
    return;
  int *memory = sycl::malloc_device<int>(count, queue);
  fill_slowly(sycl::get_native<cuda>(queue), memory, 1);
  queue.wait();
  EXPECT_THAT(fetch(device, memory, {}), Each(1));

  const auto fill_with = [&](int value) {
    return [=](const sycl::interop_handle &handle) {
      fill_slowly(handle.get_native_queue<cuda>(), memory, value);
    };
  };
  sycl::event done =
      queue.submit([&](sycl::handler &commands) { commands.host_task(fill_with(2)); });
  EXPECT_THAT(fetch(device, memory, done), Each(2));
  done = queue.submit(
      [&](sycl::handler &commands) { commands.ext_codeplay_enqueue_native_command(fill_with(3)); });
  EXPECT_THAT(fetch(device, memory, done), Each(3));

  done = queue.submit(
      [&](sycl::handler &commands) { commands.ext_codeplay_enqueue_native_command(fill_with(4)); });
  EXPECT_EQ(sycl::get_native<cuda>(done), sycl::get_native<cuda>(done));
  call("cuEventSynchronize", sycl::get_native<cuda>(done));
  EXPECT_THAT(fetch(device, memory, {}), Each(4));
  sycl::free(memory, queue);
}

DEVICE_TEST(Interop, StreamsEventsAndMemoryStayTheirMakers) {
  if (device.get_backend() != cuda)
    return;
  const sycl::context context(device);
  call("cuCtxSetCurrent", sycl::get_native<cuda>(context));
  CUstream stream = nullptr;
  CUevent filled = nullptr;
  int *memory = nullptr;
  call("cuStreamCreate", &stream, 1);
  call("cuEventCreate", &filled, 0);
  call("cuMemAlloc_v2", &memory, count * sizeof(int));
  fill_slowly(stream, memory, 20);
  call("cuEventRecord", filled, stream);
  {
    const sycl::event available = sycl::make_event<cuda>(filled, context);
    EXPECT_EQ(sycl::get_native<cuda>(available), filled);
    const auto address = reinterpret_cast<CUdeviceptr>(memory);
    sycl::buffer<int> buffer = sycl::make_buffer<cuda, int>(address, context, available);
    EXPECT_EQ(buffer.size(), count);
    EXPECT_THAT(contents(buffer), Each(20));
    EXPECT_EQ(sycl::get_native<cuda>(buffer), address);

    sycl::queue adopted = sycl::make_queue<cuda>(stream, context);
    EXPECT_EQ(sycl::get_native<cuda>(adopted), stream);
    adopted.submit([&](sycl::handler &commands) {
      const sycl::accessor values(buffer, commands);
      commands.parallel_for<Double>(count,
                                    [=](std::size_t i) { sycl::get_native<cuda>(values)[i] *= 2; });
    });
    for (int &value : sycl::host_accessor(buffer))
      ++value;
  }
  EXPECT_THAT(fetch(device, memory, {}), Each(41));
  call("cuStreamDestroy_v2", stream);
  call("cuEventDestroy_v2", filled);
  call("cuMemFree_v2", memory);
  EXPECT_SYCL_ERROR(invalid, "is null", (sycl::make_buffer<cuda, int>(0, context)));
  const auto freed = reinterpret_cast<CUdeviceptr>(memory);
  EXPECT_SYCL_ERROR(invalid, "not allocated", (sycl::make_buffer<cuda, int>(freed, context)));

  const auto bundle = sycl::get_kernel_bundle<Double, sycl::bundle_state::executable>(context);
  CUmodule module = nullptr;
  call("cuFuncGetModule", &module, sycl::get_native<cuda>(bundle.get_kernel<Double>()));
  EXPECT_THAT(sycl::get_native<cuda>(bundle), testing::Contains(module));
}

DEVICE_TEST(Interop, TasksFindTheirBuffersOnTheDevice) {
  if (device.get_backend() != cuda)
    return;
  sycl::buffer<int> buffer(2 * count);
  sycl::buffer second_half(buffer, sycl::id(count), sycl::range(count));
  const sycl::accessor stranger(buffer);
  queue.submit([&](sycl::handler &commands) {
    const sycl::accessor values(second_half, commands);
    commands.host_task([&, values](const sycl::interop_handle &handle) {
      EXPECT_EQ(handle.get_native_device<cuda>(), sycl::get_native<cuda>(device));
      CUcontext current = nullptr;
      call("cuCtxGetCurrent", &current);
      EXPECT_EQ(handle.get_native_context<cuda>(), current);
      EXPECT_SYCL_ERROR(invalid, "require", handle.get_native_mem<cuda>(stranger));
      fill_slowly(handle.get_native_queue<cuda>(), handle.get_native_mem<cuda>(values), 7);
    });
  });
  EXPECT_THAT(contents(second_half), Each(7));
}

} // namespace
