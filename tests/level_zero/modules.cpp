// Kernel files, as a plain Level Zero program uses them.
#include "level_zero/native.hpp"

#include <scythe/abi/kernel_file.hpp>

#include <cstring>

namespace scythe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class KernelFile : public DriverTest {
public:
  ~KernelFile() override {
    for (ze_kernel_handle_t each : kernels_)
      ZE_OK(zeKernelDestroy(each));
    ZE_OK(zeModuleDestroy(file));
  }

  template <typename... Arguments>
  ze_kernel_handle_t kernel_with(const char *name, Arguments... arguments) {
    ze_kernel_handle_t made = kernels_.emplace_back(kernel(file, name));
    std::uint32_t index = 0;
    for (
        const auto &[size, value] : std::initializer_list<std::pair<std::size_t, const void *>>{
            // NOLINTNEXTLINE(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion)
            {sizeof arguments, &arguments}...})
      ZE_OK(zeKernelSetArgumentValue(made, index++, size, value));
    return made;
  }

  /// What the launch returns, or else its event.
  ze_result_t launch(ze_kernel_handle_t launched, ze_group_count_t groups = {1, 1, 1}) {
    ze_event_pool_handle_t events = pool(1);
    ze_event_handle_t done = event(events);
    ze_command_list_handle_t commands = immediate_list();
    ze_result_t result =
        zeCommandListAppendLaunchKernel(commands, launched, &groups, done, 0, nullptr);
    if (result == ZE_RESULT_SUCCESS)
      result = zeEventHostSynchronize(done, UINT64_MAX);
    ZE_OK(zeCommandListDestroy(commands));
    ZE_OK(zeEventDestroy(done));
    ZE_OK(zeEventPoolDestroy(events));
    return result;
  }

  ze_module_handle_t file = module();

private:
  std::vector<ze_kernel_handle_t> kernels_;
};

TEST_F(KernelFile, ListsItsKernelsAndGivesItselfBack) {
  std::uint32_t count = 0;
  ZE_OK(zeModuleGetKernelNames(file, &count, nullptr));
  std::vector<const char *> names(count);
  ZE_OK(zeModuleGetKernelNames(file, &count, names.data()));
  EXPECT_THAT(std::vector<std::string>(names.begin(), names.end()),
              testing::UnorderedElementsAre("Scale", "ReverseEachGroup", "CheckPositive", "Paint",
                                            "Sample"));
  const ze_kernel_desc_t absent{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, "scale"};
  ze_kernel_handle_t made = nullptr;
  ZE_FAILS(INVALID_KERNEL_NAME, zeKernelCreate(file, &absent, &made));

  std::size_t size = 0;
  ZE_OK(zeModuleGetNativeBinary(file, &size, nullptr));
  std::string bytes(size, '\0');
  ZE_OK(zeModuleGetNativeBinary(file, &size, reinterpret_cast<std::uint8_t *>(bytes.data())));
  EXPECT_TRUE(bytes == kernel_file());
}

TEST_F(KernelFile, TakesMembersOneByOneOrTogether) {
  float *values = shared<float>({1, 2, 3, 4, 5});
  ze_kernel_handle_t apart = kernel_with("Scale", 2.0F, values);
  ZE_OK(zeKernelSetGroupSize(apart, 2, 1, 1));
  ZE_OK(launch(apart, {2, 1, 1}));
  struct Scale {
    float factor;
    float *values;
  };
  ZE_OK(launch(kernel_with("Scale", Scale{10, values})));
  EXPECT_THAT(std::vector(values, values + 5), ElementsAre(20, 4, 6, 8, 5));

  auto *groups = shared<ze_group_count_t>({{1, 1, 1}});
  run([&](ze_command_list_handle_t commands) {
    return zeCommandListAppendLaunchKernelIndirect(commands, apart, groups, nullptr, 0, nullptr);
  });
  EXPECT_THAT(std::vector(values, values + 5), ElementsAre(40, 8, 6, 8, 5));

  ZE_FAILS(INVALID_KERNEL_ARGUMENT_SIZE, launch(kernel_with("Scale", 2.0F)));
  ZE_FAILS(INVALID_GLOBAL_WIDTH_DIMENSION, launch(apart, {1, 2, 1}));
  ZE_FAILS(INVALID_GROUP_SIZE_DIMENSION, zeKernelSetGroupSize(apart, 1024, 1024, 1));
  ZE_OK(zeMemFree(context, groups));
  ZE_OK(zeMemFree(context, values));
}

TEST_F(KernelFile, HasLocalMemoryBarriersAndGlobals) {
  void *bias = nullptr;
  std::size_t size = 0;
  ZE_FAILS(INVALID_GLOBAL_NAME, zeModuleGetGlobalPointer(file, "absent", &size, &bias));
  ZE_OK(zeModuleGetGlobalPointer(file, "bias", &size, &bias));
  ASSERT_EQ(size, sizeof(int));
  const int ten = 10;
  run([&](ze_command_list_handle_t commands) {
    return zeCommandListAppendMemoryCopy(commands, bias, &ten, size, nullptr, 0, nullptr);
  });

  int *values = shared<int>({1, 2, 3, 4, 5, 6});
  ze_kernel_handle_t reverse = kernel_with("ReverseEachGroup", values);
  ZE_OK(zeKernelSetArgumentValue(reverse, 1, 3 * sizeof(int), nullptr));
  ZE_OK(zeKernelSetGroupSize(reverse, 3, 1, 1));
  ZE_OK(launch(reverse, {2, 1, 1}));
  EXPECT_THAT(std::vector(values, values + 6), ElementsAre(13, 12, 11, 16, 15, 14));
  ZE_OK(zeMemFree(context, values));
}

TEST_F(KernelFile, LosesTheListToAFailedAssertion) {
  ZE_OK(launch(kernel_with("CheckPositive", 1)));
  testing::internal::CaptureStderr();
  ZE_FAILS(DEVICE_LOST, launch(kernel_with("CheckPositive", 0)));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("value > 0"));
}

TEST_F(KernelFile, TakesImagesAndSamplers) {
  const ze_image_desc_t description =
      describe_image(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_LAYOUT_32, ZE_IMAGE_FORMAT_TYPE_FLOAT, 3, 2);
  ze_image_handle_t picture = image(description);
  ze_sampler_handle_t smooth =
      sampler(ZE_SAMPLER_ADDRESS_MODE_CLAMP, ZE_SAMPLER_FILTER_MODE_LINEAR);
  float *result = shared<float>({0});
  const ze_result_t painted = launch(kernel_with("Paint", picture), {3, 2, 1});
  ZE_OK(painted);
  EXPECT_THAT(read<float>(picture, 6), ElementsAre(0, 1, 2, 10, 11, 12));

  auto properties = blank<ze_image_properties_t>(ZE_STRUCTURE_TYPE_IMAGE_PROPERTIES);
  ZE_OK(zeImageGetProperties(device, &description, &properties));
  const ze_result_t sampled = launch(kernel_with("Sample", picture, smooth, 2.0F, 1.0F, result));
  if (properties.samplerFilterFlags != 0) {
    ZE_OK(sampled);
    EXPECT_EQ(*result, 6.5F);
  } else {
    ZE_FAILS(UNSUPPORTED_FEATURE, sampled);
  }
  ZE_OK(zeMemFree(context, result));
  ZE_OK(zeSamplerDestroy(smooth));
  ZE_OK(zeImageDestroy(picture));
}

TEST_F(KernelFile, IsRefusedWithTheCauseIfDamagedOrNewer) {
  if (const char *drivers = std::getenv("ZE_ENABLE_ALT_DRIVERS"); std::strchr(drivers, ','))
    GTEST_SKIP() << "with several drivers, the loader crashes on the log of a failure";
  const std::string good = kernel_file();
  const auto changed = [&](std::size_t place) {
    std::string bytes = good;
    ++bytes[place];
    return bytes;
  };
  std::string as_text = good;
  std::erase(as_text, '\r');
  const std::pair<std::string, const char *> cases[] = {
      {changed(offsetof(abi::KernelFileHeader, version)), "in format 2"},
      {changed(good.size() / 2), "damaged"},
      {changed(offsetof(abi::KernelFileHeader, library_bytes)), "cut short"},
      {good.substr(0, good.size() - 1), "cut short"},
      {good.substr(0, 10), "cut short"},
      {as_text, "as if it were text"},
      {"\xef\xbb\xbf" + good, "as if it were text"},
      {good.substr(sizeof(abi::KernelFileHeader)), "not a kernel file"},
  };
  for (const auto &[bytes, cause] : cases) {
    const Built built = build(bytes);
    ZE_FAILS(INVALID_NATIVE_BINARY, built.result);
    EXPECT_THAT(built.log, HasSubstr(cause));
  }

  const Built padded = build(good + '\0');
  ZE_OK(padded.result);
  ZE_OK(zeModuleDestroy(padded.module));
  const Built not_spirv = build(good, ZE_MODULE_FORMAT_IL_SPIRV);
  ZE_FAILS(MODULE_BUILD_FAILURE, not_spirv.result);
  EXPECT_THAT(not_spirv.log, HasSubstr("not SPIR-V"));
}

} // namespace
} // namespace scythe::test
