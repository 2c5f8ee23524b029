#include "runtime/checks.hpp"
#include "support.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
namespace info = sycl::info;
namespace intel = sycl::ext::intel::info::device;
using testing::Contains;
using testing::ElementsAre;

DEVICE_TEST(Device, AnswersEveryQuery) {
  std::vector<std::string> refused;
#define SCYTHE_INFO(name, ...)                                                                     \
  try {                                                                                            \
    device.get_info<info::device::name>();                                                         \
  } catch (const sycl::exception &error) {                                                         \
    EXPECT_EQ(error.code(), sycl::errc::invalid);                                                  \
    refused.emplace_back(#name);                                                                   \
  }
#include <sycl/info/device.def>
#undef SCYTHE_INFO
  if (device.get_backend() == sycl::backend::opencl)
    EXPECT_THAT(refused, ElementsAre("parent_device"));
  else
    EXPECT_THAT(refused, ElementsAre("parent_device", "execution_capabilities",
                                     "preferred_interop_user_sync"));

  EXPECT_EQ(device.get_info<info::device::sub_group_sizes>().back(), 32U);
  EXPECT_EQ(sycl::id<3>(device.get_info<info::device::max_work_item_sizes<3>>())[2], 1024U);
  EXPECT_THAT(device.get_info<info::device::aspects>(), Contains(sycl::aspect::fp64));
  EXPECT_THAT(device.get_platform().get_devices(), Contains(device));
  EXPECT_EQ(device.get_info<sycl::ext::oneapi::info::device::num_compute_units>(),
            device.get_info<info::device::max_compute_units>());
  EXPECT_EQ(device.get_info<sycl::khr::info::device::max_work_group_range<3>>()[2],
            device.get_info<info::device::ext_oneapi_max_work_groups_1d>()[0]);
}

DEVICE_TEST(Device, EveryObjectDescribesItsBackEnd) {
  const auto check = [&](const auto &object) {
    EXPECT_EQ(object.template get_backend_info<info::platform::version>(),
              device.get_platform().get_info<info::platform::version>());
    EXPECT_THAT(object.template get_backend_info<info::device::version>(),
                testing::Not(testing::IsEmpty()));
  };
  check(device);
  check(device.get_platform());
  check(queue.get_context());
  check(queue);
  check(queue.memset(shared<char>(), 0, 1));
}

DEVICE_TEST(Device, AnswersIntelsQueriesWhereItHasTheAspect) {
#define SCYTHE_INTEL_INFO(name, feature, ...)                                                      \
  if (device.has(sycl::aspect::feature))                                                           \
    device.get_info<info::device::ext_intel_##name>();                                             \
  else                                                                                             \
    EXPECT_SYCL_ERROR(feature_not_supported, #feature, device.get_info<intel::name>())
#include <sycl/info/intel_device.def>
#undef SCYTHE_INTEL_INFO

  if (device.get_backend() != sycl::backend::ext_oneapi_native_cpu &&
      device.get_backend() != sycl::backend::ext_oneapi_cuda)
    return;
  EXPECT_NE(device.get_info<info::device::ext_intel_device_info_uuid>(), sycl::detail::uuid_type{});
  EXPECT_NE(device.get_info<intel::device_id>(), 0U);
  EXPECT_LE(device.get_info<intel::free_memory>(),
            device.get_info<info::device::global_mem_size>());
  if (device.is_gpu()) {
    const std::size_t resident_items = std::size_t{device.get_info<intel::gpu_eu_count>()} *
                                       device.get_info<intel::gpu_hw_threads_per_eu>() *
                                       device.get_info<intel::gpu_eu_simd_width>();
    EXPECT_THAT(resident_items / device.get_info<info::device::max_compute_units>(),
                testing::AnyOf(1024U, 1536U, 2048U));
    EXPECT_THAT(device.get_info<intel::pci_address>(), testing::MatchesRegex("....:..:..\\.."));
    EXPECT_GT(device.get_info<intel::max_mem_bandwidth>(), 10'000'000'000U);
  }
}

DEVICE_TEST(Device, NamesItsArchitecture) {
  using experimental::arch_category;
  using experimental::architecture;
  const architecture design = device.get_info<experimental::info::device::architecture>();
  EXPECT_TRUE(device.ext_oneapi_architecture_is(design));
  EXPECT_EQ(design == architecture::x86_64, device.is_cpu());
  EXPECT_EQ(design == architecture::nvidia_gpu_sm_90,
            device.get_info<info::device::version>() == "9.0");
  EXPECT_EQ(device.ext_oneapi_architecture_is(arch_category::nvidia_gpu), device.is_gpu());
  EXPECT_FALSE(device.ext_oneapi_architecture_is(arch_category::intel_gpu));
  static_assert(architecture::intel_gpu_12_60_7 == architecture::intel_gpu_pvc);
}

DEVICE_TEST(Device, KernelsKnowItsArchitecture) {
  using experimental::arch_category;
  using experimental::architecture;
  int *taken = shared<int>(3);
  queue.single_task([=] {
    experimental::if_architecture_is<arch_category::intel_gpu>([&] { taken[0] += 1; })
        .else_if_architecture_is<architecture::intel_cpu_spr, architecture::x86_64>(
            [&] { taken[0] += 2; })
        .else_if_architecture_is<arch_category::nvidia_gpu>([&] { taken[0] += 4; })
        .otherwise([&] { taken[0] += 8; });
    experimental::if_architecture_is_lt<architecture::amd_gpu_gfx900>([&] {
      taken[1] += 1;
    }).else_if_architecture_is_ge<architecture::nvidia_gpu_sm_70>([&] { taken[1] += 2; });
    experimental::if_architecture_is_between<architecture::nvidia_gpu_sm_90,
                                             architecture::nvidia_gpu_sm_90a>(
        [&] { taken[2] = 1; });
  });
  EXPECT_THAT(read(taken, 3),
              ElementsAre(device.is_cpu() ? 2 : 4, device.is_cpu() ? 0 : 2,
                          device.ext_oneapi_architecture_is(architecture::nvidia_gpu_sm_90)));
}

DEVICE_TEST(Device, IsNoPartOfACompositeOne) {
  EXPECT_FALSE(device.has(sycl::aspect::ext_oneapi_is_component));
  EXPECT_TRUE(device.get_info<experimental::info::device::component_devices>().empty());
  EXPECT_SYCL_ERROR(invalid, "is_component",
                    device.get_info<experimental::info::device::composite_device>());
}

DEVICE_TEST(Device, SuitsASelectorThatAsksForNothing) {
  EXPECT_GE(sycl::aspect_selector({})(device), 0);
  EXPECT_GE(sycl::aspect_selector({sycl::aspect::fp64})(device), 0);
  EXPECT_LT(sycl::aspect_selector({}, {sycl::aspect::fp64})(device), 0);
  EXPECT_LT(sycl::aspect_selector(sycl::aspect::fp64, sycl::aspect::accelerator)(device), 0);
}

DEVICE_TEST(Device, IsCurrentOnlyInTheThreadThatChoseIt) {
  using namespace experimental::this_thread;
  const auto choose = [&] {
    EXPECT_EQ(get_current_device(), sycl::device());
    set_current_device(device);
    EXPECT_EQ(get_current_device(), device);
  };
  std::async(std::launch::async, choose).get();
  EXPECT_EQ(get_current_device(), sycl::device());
}

// Libraries tell back ends apart by these words.
DEVICE_TEST(Platform, IsNamedAfterItsBackEndAlone) {
  const std::string name = device.get_platform().get_info<info::platform::name>();
  // OpenCL's drivers name themselves.
  if (device.get_backend() == sycl::backend::opencl)
    return;
  const bool is_cuda = device.get_backend() == sycl::backend::ext_oneapi_cuda;
  const bool is_level_zero = device.get_backend() == sycl::backend::ext_oneapi_level_zero;
  EXPECT_EQ(testing::Value(name, testing::HasSubstr("Level-Zero")), is_level_zero);
  EXPECT_EQ(testing::Value(name, testing::ContainsRegex("NVIDIA.*CUDA")), is_cuda);
  EXPECT_EQ(testing::Value(name, testing::ContainsRegex("NVIDIA|CUDA")), is_cuda);
  EXPECT_THAT(name, testing::Not(testing::ContainsRegex("OpenCL|AMD")));
  EXPECT_TRUE(is_level_zero || (device.get_info<info::device::vendor_id>() == 0x10de) == is_cuda);
}

} // namespace
