// The device layer and the device utilities, on the back ends of odd_drivers.cpp.
#include "device_layer/self_test.hpp"
#include "device_layer/support.hpp"
#include "runtime/api/handles.hpp"
#include "runtime/devices/platform.hpp"

#include <scythe/device_utils.hpp>

#include <set>

namespace {

using namespace scythe;
using namespace scythe::test;
using sycl::info::device_type;
using testing::HasSubstr;

enum : std::uint32_t { green, old_twin, new_twin, green_again, red, processor, cpu, device_count };

// Before the runtime reads them.
const bool is_set_up = setenv("SCYTHE_THREADS", "4", 1) + unsetenv("ONEAPI_DEVICE_SELECTOR") == 0;

sycl::device device(std::uint32_t number) { return layer::device_at(number).device; }

std::string why_hidden(std::uint32_t number, const scythe_device_filter &filter) {
  const char *reason = nullptr;
  EXPECT_OK(scythe_device_why_hidden(number, &filter, &reason));
  return reason != nullptr ? reason : "";
}

struct Queue {
  explicit Queue(std::uint32_t number) { EXPECT_OK(scythe_queue_create(number, &handle)); }
  ~Queue() { EXPECT_OK(scythe_queue_destroy(handle)); }
  scythe_queue handle = nullptr;
};

/// Evaluates the condition in a new process, where the runtime has not yet read the selector.
#define EXPECT_WITH_SELECTOR(selector, condition)                                                  \
  GTEST_FLAG_SET(death_test_style, "threadsafe");                                                  \
  EXPECT_EXIT((setenv("ONEAPI_DEVICE_SELECTOR", selector, 1), std::exit((condition) ? 0 : 1)),     \
              testing::ExitedWithCode(0), "")

TEST(Layer, GivesLikeCardsTheirOwnIdsAndNoNumberIsZero) {
  ASSERT_TRUE(is_set_up);
  std::set<std::string> ids;
  for (std::uint32_t number = 0; number < device_count; ++number) {
    auto info = sized<scythe_device_info>();
    EXPECT_OK(scythe_device_get_info(number, &info));
    ids.insert(info.id);
    EXPECT_TRUE(info.memory_bytes && info.multiprocessors && info.threads_per_multiprocessor);
  }
  EXPECT_EQ(ids.size(), device_count);
  EXPECT_EQ(layer::device_at(new_twin).id, "level_zero/Acme/Twin/#1");
}

TEST(Layer, KeepsAnIdWhenOtherDevicesAreHidden) {
  EXPECT_WITH_SELECTOR("level_zero:1", layer::device_at(0).id == "level_zero/Acme/Twin/#1");
}

TEST(Layer, FindsTheMostDirectDeviceOfAKind) {
  std::uint32_t found = 0;
  for (const auto &[name, number] : {std::pair("GPU", green), {"OpenCL:cpu", processor}}) {
    EXPECT_OK(scythe_device_find(name, &found));
    EXPECT_EQ(found, number) << name;
  }
}

TEST(Layer, SaysWhyAFilterHidesADevice) {
  auto filter = sized<scythe_device_filter>();
  filter.kinds = SCYTHE_DEVICE_CPU;
  EXPECT_THAT(why_hidden(red, filter), HasSubstr("it is a GPU"));
  EXPECT_EQ(why_hidden(cpu, filter), "");

  filter.kinds = 0;
  filter.hide_duplicates = 1;
  EXPECT_EQ(why_hidden(green_again, filter), "it is the same device as cuda:0");
  EXPECT_EQ(why_hidden(processor, filter), "it is the same device as native_cpu:0");
  EXPECT_EQ(why_hidden(new_twin, filter), "");

  filter.backends = "OpenCL, level_zero";
  EXPECT_EQ(why_hidden(green, filter), "its back end is cuda, and not opencl or level_zero");
  EXPECT_EQ(why_hidden(green_again, filter), "");

  const char *reason = nullptr;
  filter.backends = "metal";
  EXPECT_FAILS(scythe_device_why_hidden(0, &filter, &reason), ARGUMENT, "no back end 'metal'");
}

TEST(Layer, ComparesDriverVersionsOfAnyShape) {
  auto filter = sized<scythe_device_filter>();
  filter.least_driver_version = "1.3.23904";
  EXPECT_THAT(why_hidden(old_twin, filter), HasSubstr("1.3.23903, and 1.3.23904 or later"));
  for (const std::uint32_t number : {green, new_twin, red, processor})
    EXPECT_EQ(why_hidden(number, filter), "");

  filter.least_driver_version = "12.010.0";
  EXPECT_EQ(why_hidden(green, filter), "");
  EXPECT_THAT(why_hidden(green_again, filter), HasSubstr("v12.9-beta"));

  const char *reason = nullptr;
  filter.least_driver_version = "latest";
  EXPECT_FAILS(scythe_device_why_hidden(0, &filter, &reason), ARGUMENT, "'latest'");
}

TEST(Layer, QuotesNamesInJson) {
  const char *report = "";
  EXPECT_OK(scythe_device_report(red, SCYTHE_REPORT_JSON, &report));
  EXPECT_THAT(report, HasSubstr(R"("name": "Red \"XL\"\u0009")"));
}

TEST(Layer, SelfTestCatchesADeviceThatComputesNothing) {
  const auto run = [](std::uint32_t number) {
    layer::Queue queue(layer::device_at(number));
    return layer::guarded("test", [&] { layer::self_test(queue, SELF_TEST_LIBRARY); });
  };
  EXPECT_OK(run(cpu));
  EXPECT_FAILS(run(green), DEVICE, "gives 0 for value 0");
  EXPECT_FAILS(run(red), UNSUPPORTED, "not compiled for this card");
  EXPECT_FAILS(run(old_twin), UNSUPPORTED, "size 32, and level_zero:0 (Twin) allows it at most 16");
}

TEST(Layer, ReturnsTheLateFailureOfAFill) {
  const Queue queue(green);
  void *memory = nullptr;
  EXPECT_OK(scythe_alloc_device(queue.handle, 1, &memory));
  EXPECT_OK(scythe_fill(queue.handle, memory, "", 1, 1));
  EXPECT_FAILS(scythe_queue_wait(queue.handle), DEVICE, "fallen off the bus");
  EXPECT_OK(scythe_free(queue.handle, memory));
}

TEST(Layer, KeepsDevicesApart) {
  const Queue first(old_twin);
  const Queue second(new_twin);
  void *memory = nullptr;
  EXPECT_OK(scythe_alloc_device(first.handle, 2, &memory));
  EXPECT_FAILS(scythe_fill(second.handle, memory, "", 1, 2), POINTER, "for another device");
  EXPECT_OK(scythe_free(first.handle, memory));

  scythe_library library = nullptr;
  EXPECT_OK(scythe_library_load(green, SELF_TEST_LIBRARY, &library));
  EXPECT_FAILS(scythe_launch(first.handle, library, 0, 1, nullptr, 0), HANDLE, "loaded for cuda:0");
  EXPECT_OK(scythe_library_unload(library));
}

TEST(Utilities, KnowEveryBackEndAndVendor) {
  std::vector<std::string> backends;
  for (const sycl::device &each : get_devices(device_type::all)) {
    backends.push_back(to_string(get_backend(each)));
    EXPECT_FALSE(is_host(each) || is_host(each.get_platform()) || is_subdevice(each));
  }
  EXPECT_THAT(backends, testing::ElementsAre("Nvidia", "Level Zero", "Level Zero", "OpenCL",
                                             "OpenCL", "OpenCL", "Native CPU"));
  EXPECT_EQ(get_devices(device_type::cpu, backend_t::opencl), std::vector{device(processor)});
  EXPECT_EQ(get_gpu_backend(), backend_t::nvidia);

  EXPECT_TRUE(are_equal(device(cpu), get_devices(device_type::cpu, backend_t::native_cpu)[0]));
  EXPECT_FALSE(are_equal(device(old_twin), device(new_twin)));
  EXPECT_TRUE(is_nvidia_gpu(device(green_again)) && is_amd_gpu(device(red)));
  EXPECT_TRUE(is_intel_device(device(new_twin)) && !is_intel_device(device(red)));
  EXPECT_TRUE(is_intel_platform(device(new_twin).get_platform()));
  EXPECT_FALSE(is_intel_platform(device(cpu).get_platform()));
}

TEST(Utilities, SayNoneWithoutAGpu) {
  EXPECT_WITH_SELECTOR("*:cpu", to_string(get_gpu_backend()) == "none");
}

TEST(Utilities, ClimbFromSubDevices) {
  const auto halve = [](const sycl::device &whole, std::size_t units) {
    return whole.create_sub_devices<sycl::info::partition_property::partition_equally>(units);
  };
  const std::vector<sycl::device> halves = halve(device(cpu), 2);
  const sycl::device quarter = halve(halves[1], 1)[0];
  EXPECT_TRUE(is_subdevice(quarter));
  EXPECT_EQ(get_parent_device(quarter), halves[1]);
  EXPECT_EQ(get_root_device(quarter), device(cpu));
  EXPECT_EQ(get_parent_device(device(cpu)), device(cpu));

  const sycl::context whole(device(cpu));
  EXPECT_TRUE(dev_ctx_consistency_check(quarter, whole));
  EXPECT_FALSE(dev_ctx_consistency_check(quarter, sycl::context(halves[0])));
  EXPECT_FALSE(dev_ctx_consistency_check(quarter, sycl::context(device(red))));
  EXPECT_EQ(check_device(engine_kind_t::cpu, quarter, whole), status_t::success);
  EXPECT_EQ(check_device(engine_kind_t::gpu, quarter, whole), status_t::invalid_arguments);

  std::size_t index = 9;
  EXPECT_EQ(get_device_index(&index, quarter), status_t::success);
  EXPECT_EQ(index, 0U);
  EXPECT_EQ(get_device_index(&index, device(new_twin)), status_t::success);
  EXPECT_EQ(index, 1U);
  EXPECT_EQ(get_device_index(nullptr, quarter), status_t::invalid_arguments);
}

TEST(Utilities, GiveNoIndexToADeviceThatIsNotListed) {
  std::size_t index = 9;
  const auto hidden_twin = [] {
    using runtime::Handles;
    runtime::Platform &platform = Handles::impl(device(0))->platform();
    static runtime::Device hidden(platform, *platform.info().devices[0], 0);
    return Handles::wrap<sycl::device>(&hidden);
  };
  EXPECT_WITH_SELECTOR("level_zero:1",
                       get_device_index(&index, hidden_twin()) != status_t::success && index == 9);
}

} // namespace
