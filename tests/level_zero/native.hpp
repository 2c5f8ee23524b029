// Level Zero's objects, made with few words. Whoever makes one destroys it.
#pragma once

#include <level_zero/ze_api.h>

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

#define ZE_OK(call) EXPECT_EQ(call, ZE_RESULT_SUCCESS)
#define ZE_FAILS(error, call) EXPECT_EQ(call, ZE_RESULT_ERROR_##error)

namespace scythe::test {

template <typename T> T blank(ze_structure_type_t type) {
  T structure{}; // NOLINT(bugprone-invalid-enum-default-initialization)
  structure.stype = type;
  return structure;
}

inline std::string kernel_file() {
  std::ostringstream bytes;
  bytes << std::ifstream(
               std::filesystem::read_symlink("/proc/self/exe").replace_filename("kernels.scythe"),
               std::ios::binary)
               .rdbuf();
  return bytes.str();
}

inline ze_context_handle_t new_context(ze_driver_handle_t driver) {
  const auto description = blank<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  ze_context_handle_t context = nullptr;
  ZE_OK(zeContextCreate(driver, &description, &context));
  return context;
}

inline ze_image_desc_t describe_image(ze_image_type_t type, ze_image_format_layout_t layout,
                                      ze_image_format_type_t format, std::uint32_t width,
                                      std::uint32_t height = 1, std::uint32_t depth = 1) {
  auto image = blank<ze_image_desc_t>(ZE_STRUCTURE_TYPE_IMAGE_DESC);
  image.flags = ZE_IMAGE_FLAG_KERNEL_WRITE;
  image.type = type;
  image.format = {layout,
                  format,
                  ZE_IMAGE_FORMAT_SWIZZLE_R,
                  ZE_IMAGE_FORMAT_SWIZZLE_G,
                  ZE_IMAGE_FORMAT_SWIZZLE_B,
                  ZE_IMAGE_FORMAT_SWIZZLE_A};
  image.width = width;
  image.height = height;
  image.depth = depth;
  return image;
}

struct Native {
  ze_context_handle_t context;
  ze_device_handle_t device;

  ze_command_queue_handle_t queue() const {
    const auto description = blank<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
    return made<ze_command_queue_handle_t>(zeCommandQueueCreate, description);
  }

  ze_command_list_handle_t list() const {
    const auto description = blank<ze_command_list_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC);
    return made<ze_command_list_handle_t>(zeCommandListCreate, description);
  }

  ze_command_list_handle_t
  immediate_list(ze_command_queue_mode_t mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS) const {
    auto description = blank<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
    description.mode = mode;
    return made<ze_command_list_handle_t>(zeCommandListCreateImmediate, description);
  }

  ze_image_handle_t image(const ze_image_desc_t &description) const {
    return made<ze_image_handle_t>(zeImageCreate, description);
  }

  ze_sampler_handle_t sampler(ze_sampler_address_mode_t mode,
                              ze_sampler_filter_mode_t filter) const {
    return made<ze_sampler_handle_t>(
        zeSamplerCreate,
        ze_sampler_desc_t{ZE_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, mode, filter, 0});
  }

  ze_event_pool_handle_t pool(std::uint32_t count) const {
    const ze_event_pool_desc_t description{
        ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
        ZE_EVENT_POOL_FLAG_HOST_VISIBLE | ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP, count};
    ze_event_pool_handle_t pool = nullptr;
    ZE_OK(zeEventPoolCreate(context, &description, 0, nullptr, &pool));
    return pool;
  }

  static ze_event_handle_t event(ze_event_pool_handle_t pool, std::uint32_t index = 0) {
    auto description = blank<ze_event_desc_t>(ZE_STRUCTURE_TYPE_EVENT_DESC);
    description.index = index;
    ze_event_handle_t event = nullptr;
    ZE_OK(zeEventCreate(pool, &description, &event));
    return event;
  }

  template <typename T> T *shared(const std::vector<T> &values) const {
    const auto there = blank<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
    const auto here = blank<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
    void *memory = nullptr;
    ZE_OK(zeMemAllocShared(context, &there, &here, values.size() * sizeof(T), 0, device, &memory));
    std::copy(values.begin(), values.end(), static_cast<T *>(memory));
    return static_cast<T *>(memory);
  }

  struct Built {
    ze_result_t result;
    ze_module_handle_t module;
    std::string log;
  };

  Built build(const std::string &bytes, ze_module_format_t format = ZE_MODULE_FORMAT_NATIVE) const {
    auto description = blank<ze_module_desc_t>(ZE_STRUCTURE_TYPE_MODULE_DESC);
    description.format = format;
    description.inputSize = bytes.size();
    description.pInputModule = reinterpret_cast<const std::uint8_t *>(bytes.data());
    Built built{};
    ze_module_build_log_handle_t log = nullptr;
    built.result = zeModuleCreate(context, device, &description, &built.module, &log);
    char text[1000] = "";
    std::size_t size = sizeof text;
    ZE_OK(zeModuleBuildLogGetString(log, &size, text));
    ZE_OK(zeModuleBuildLogDestroy(log));
    built.log = text;
    return built;
  }

  ze_module_handle_t module() const {
    const Built built = build(kernel_file());
    ZE_OK(built.result) << built.log;
    return built.module;
  }

  static ze_kernel_handle_t kernel(ze_module_handle_t module, const char *name) {
    const ze_kernel_desc_t description{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, name};
    ze_kernel_handle_t kernel = nullptr;
    ZE_OK(zeKernelCreate(module, &description, &kernel));
    return kernel;
  }

  /// Waits for what `append` puts on a list.
  template <typename Append> void run(Append append) const {
    ze_command_list_handle_t own = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    ZE_OK(append(own));
    ZE_OK(zeCommandListDestroy(own));
  }

  template <typename T> std::vector<T> read(ze_image_handle_t image, std::size_t count) const {
    std::vector<T> texels(count);
    run([&](ze_command_list_handle_t own) {
      return zeCommandListAppendImageCopyToMemory(own, texels.data(), image, nullptr, nullptr, 0,
                                                  nullptr);
    });
    return texels;
  }

  void write(ze_image_handle_t image, const void *texels) const {
    run([&](ze_command_list_handle_t own) {
      return zeCommandListAppendImageCopyFromMemory(own, image, texels, nullptr, nullptr, 0,
                                                    nullptr);
    });
  }

private:
  template <typename Handle, typename Create, typename Description>
  Handle made(Create create, const Description &description) const {
    Handle handle = nullptr;
    ZE_OK(create(context, device, &description, &handle));
    return handle;
  }
};

/// A context of its own, on the first device of the last driver.
class DriverTest : public testing::Test, public Native {
public:
  DriverTest() : Native{} {
    std::uint32_t count = 0;
    ZE_OK(zeInit(0));
    ZE_OK(zeDriverGet(&count, nullptr));
    std::vector<ze_driver_handle_t> drivers(count);
    ZE_OK(zeDriverGet(&count, drivers.data()));
    driver = drivers.at(count - 1);
    count = 1;
    ZE_OK(zeDeviceGet(driver, &count, &device));
    context = new_context(driver);
  }
  ~DriverTest() override { ZE_OK(zeContextDestroy(context)); }

  ze_driver_handle_t driver;
};

} // namespace scythe::test
