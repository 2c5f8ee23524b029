// Just enough Vulkan to make memory and semaphores that another API can import. It knows no SYCL.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace vulkan {

using Uuid = std::array<unsigned char, VK_UUID_SIZE>;

inline void check(VkResult result) {
  if (result != VK_SUCCESS)
    throw std::runtime_error("a Vulkan call failed with " + std::to_string(result));
}

/// A structure that is zero but for its tag and its link to the next.
template <typename Structure> Structure tagged(VkStructureType tag, void *next = nullptr) {
  Structure structure;
  std::memset(&structure, 0, sizeof structure);
  structure.sType = tag;
  structure.pNext = next;
  return structure;
}

struct Memory {
  VkDeviceMemory handle;
  VkDeviceSize bytes;
};

struct Buffer {
  VkBuffer handle;
  Memory memory;
  /// Where the host sees it.
  void *data;
};

/// Its layout is always `VK_IMAGE_LAYOUT_GENERAL`.
struct Image {
  VkImage handle;
  Memory memory;
  /// Of the image in its memory.
  VkDeviceSize offset;
};

struct ImageShape {
  VkFormat format;
  VkImageType type;
  VkExtent3D extent;
  std::uint32_t levels = 1;
  std::uint32_t layers = 1;
};

/// A semaphore, if any, with the value that a timeline semaphore is to have.
struct Point {
  VkSemaphore semaphore = VK_NULL_HANDLE;
  std::uint64_t value = 0;
};

/// A device with one queue. All that it makes lasts as long as it does.
class Exporter {
public:
  /// Opens the device with that UUID or, with none, one that is the CPU. Throws if there is none.
  explicit Exporter(const Uuid *uuid) {
    auto application = tagged<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = VK_API_VERSION_1_2;
    auto about = tagged<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    about.pApplicationInfo = &application;
    check(vkCreateInstance(&about, nullptr, &instance_));
    cleanup_.add([this] { vkDestroyInstance(instance_, nullptr); });
    choose_device(uuid);
    open_device();
  }
  Exporter(const Exporter &) = delete;
  Exporter &operator=(const Exporter &) = delete;
  ~Exporter() { vkDeviceWaitIdle(device_); }

  /// Lavapipe does not.
  bool exports_semaphores() const { return exports_semaphores_; }

  Buffer make_buffer(VkDeviceSize bytes) {
    auto external = tagged<VkExternalMemoryBufferCreateInfo>(
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO);
    external.handleTypes = memory_kind;
    auto about = tagged<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, &external);
    about.size = bytes;
    about.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    Buffer buffer{};
    buffer.handle = make(vkCreateBuffer, vkDestroyBuffer, about);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device_, buffer.handle, &needs);
    buffer.memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device_, buffer.handle, buffer.memory.handle, 0));
    check(vkMapMemory(device_, buffer.memory.handle, 0, VK_WHOLE_SIZE, 0, &buffer.data));
    return buffer;
  }

  /// `offset` is a multiple of 64 KiB.
  Image make_image(const ImageShape &shape, VkDeviceSize offset = 0) {
    auto external = tagged<VkExternalMemoryImageCreateInfo>(
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO);
    external.handleTypes = memory_kind;
    auto about = tagged<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, &external);
    about.imageType = shape.type;
    about.format = shape.format;
    about.extent = shape.extent;
    about.mipLevels = shape.levels;
    about.arrayLayers = shape.layers;
    about.samples = VK_SAMPLE_COUNT_1_BIT;
    about.usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                  VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
    Image image{make(vkCreateImage, vkDestroyImage, about), {}, offset};
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device_, image.handle, &needs);
    needs.size += offset;
    image.memory = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(device_, image.handle, image.memory.handle, offset));

    auto change = tagged<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    change.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    change.image = image.handle;
    change.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, shape.levels, 0, shape.layers};
    submit([&](VkCommandBuffer commands) {
      vkCmdPipelineBarrier(commands, all_stages, all_stages, 0, 0, nullptr, 0, nullptr, 1, &change);
    });
    finish();
    return image;
  }

  VkSemaphore make_semaphore(VkSemaphoreType type) {
    auto external =
        tagged<VkExportSemaphoreCreateInfo>(VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO);
    external.handleTypes = semaphore_kind;
    auto kind =
        tagged<VkSemaphoreTypeCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, &external);
    kind.semaphoreType = type;
    return make(vkCreateSemaphore, vkDestroySemaphore,
                tagged<VkSemaphoreCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &kind));
  }

  // Each call gives a new file descriptor.

  int descriptor_of(const Memory &memory) {
    auto about = tagged<VkMemoryGetFdInfoKHR>(VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR);
    about.memory = memory.handle;
    about.handleType = memory_kind;
    return get_descriptor<PFN_vkGetMemoryFdKHR>("vkGetMemoryFdKHR", about);
  }

  int descriptor_of(VkSemaphore semaphore) {
    auto about = tagged<VkSemaphoreGetFdInfoKHR>(VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR);
    about.semaphore = semaphore;
    about.handleType = semaphore_kind;
    return get_descriptor<PFN_vkGetSemaphoreFdKHR>("vkGetSemaphoreFdKHR", about);
  }

  /// Queues what `record` records, after all earlier work and between two semaphores.
  void submit(const std::function<void(VkCommandBuffer)> &record, Point wait = {},
              Point signal = {}) {
    auto request =
        tagged<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    request.commandPool = pool_;
    request.commandBufferCount = 1;
    VkCommandBuffer commands = nullptr;
    check(vkAllocateCommandBuffers(device_, &request, &commands));
    const auto start =
        tagged<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    check(vkBeginCommandBuffer(commands, &start));
    record(commands);
    auto flush = tagged<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    flush.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    flush.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    vkCmdPipelineBarrier(commands, all_stages, all_stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &flush, 0, nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands));

    auto values =
        tagged<VkTimelineSemaphoreSubmitInfo>(VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    auto batch = tagged<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO, &values);
    batch.waitSemaphoreCount = values.waitSemaphoreValueCount = wait.semaphore ? 1 : 0;
    batch.pWaitSemaphores = &wait.semaphore;
    values.pWaitSemaphoreValues = &wait.value;
    batch.pWaitDstStageMask = &all_stages;
    batch.commandBufferCount = 1;
    batch.pCommandBuffers = &commands;
    batch.signalSemaphoreCount = values.signalSemaphoreValueCount = signal.semaphore ? 1 : 0;
    batch.pSignalSemaphores = &signal.semaphore;
    values.pSignalSemaphoreValues = &signal.value;
    check(vkQueueSubmit(queue_, 1, &batch, VK_NULL_HANDLE));
  }

  void finish() { check(vkQueueWaitIdle(queue_)); }

private:
  static constexpr auto memory_kind = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
  static constexpr auto semaphore_kind = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;
  static constexpr VkPipelineStageFlags all_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;

  /// Runs its steps last to first.
  struct Cleanup {
    ~Cleanup() {
      for (; !steps.empty(); steps.pop_back())
        steps.back()();
    }
    void add(std::function<void()> step) { steps.push_back(std::move(step)); }

    std::vector<std::function<void()>> steps;
  };

  void choose_device(const Uuid *uuid) {
    std::uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(instance_, &count, nullptr));
    std::vector<VkPhysicalDevice> all(count);
    check(vkEnumeratePhysicalDevices(instance_, &count, all.data()));
    for (VkPhysicalDevice each : all) {
      auto id =
          tagged<VkPhysicalDeviceIDProperties>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
      auto about =
          tagged<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &id);
      vkGetPhysicalDeviceProperties2(each, &about);
      if (uuid ? std::memcmp(uuid->data(), id.deviceUUID, uuid->size()) == 0
               : about.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        physical_ = each;
    }
    if (!physical_)
      throw std::runtime_error(uuid ? "Vulkan has no driver for this GPU"
                                    : "Vulkan has no CPU driver; install mesa-vulkan-drivers");
  }

  void open_device() {
    auto wanted = tagged<VkPhysicalDeviceExternalSemaphoreInfo>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO);
    wanted.handleType = semaphore_kind;
    auto offered =
        tagged<VkExternalSemaphoreProperties>(VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES);
    vkGetPhysicalDeviceExternalSemaphoreProperties(physical_, &wanted, &offered);
    exports_semaphores_ = offered.externalSemaphoreFeatures != 0;

    const float priority = 1;
    auto queue = tagged<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queue.queueCount = 1;
    queue.pQueuePriorities = &priority;
    auto features = tagged<VkPhysicalDeviceVulkan12Features>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    features.timelineSemaphore = VK_TRUE;
    const char *extensions[] = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
    auto about = tagged<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features);
    about.queueCreateInfoCount = 1;
    about.pQueueCreateInfos = &queue;
    about.enabledExtensionCount = exports_semaphores_ ? 2 : 1;
    about.ppEnabledExtensionNames = extensions;
    check(vkCreateDevice(physical_, &about, nullptr, &device_));
    cleanup_.add([this] { vkDestroyDevice(device_, nullptr); });
    vkGetDeviceQueue(device_, 0, 0, &queue_);
    pool_ = make(vkCreateCommandPool, vkDestroyCommandPool,
                 tagged<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO));
  }

  template <typename Create, typename Handle, typename About>
  Handle make(Create create, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks *),
              const About &about) {
    Handle handle{};
    check(create(device_, &about, nullptr, &handle));
    cleanup_.add([this, destroy, handle] { destroy(device_, handle, nullptr); });
    return handle;
  }

  Memory allocate(const VkMemoryRequirements &needs, VkMemoryPropertyFlags wanted) {
    auto external =
        tagged<VkExportMemoryAllocateInfo>(VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO);
    external.handleTypes = memory_kind;
    auto about = tagged<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &external);
    about.allocationSize = needs.size;
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(physical_, &kinds);
    for (std::uint32_t &index = about.memoryTypeIndex; index < kinds.memoryTypeCount; ++index)
      if ((needs.memoryTypeBits >> index & 1) != 0 &&
          (kinds.memoryTypes[index].propertyFlags & wanted) == wanted)
        return {make(vkAllocateMemory, vkFreeMemory, about), needs.size};
    throw std::runtime_error("Vulkan has no suitable type of memory");
  }

  template <typename Function, typename About>
  int get_descriptor(const char *function, const About &about) {
    int descriptor = -1;
    check(reinterpret_cast<Function>(vkGetDeviceProcAddr(device_, function))(device_, &about,
                                                                             &descriptor));
    return descriptor;
  }

  VkInstance instance_ = nullptr;
  VkPhysicalDevice physical_ = nullptr;
  VkDevice device_ = nullptr;
  VkQueue queue_ = nullptr;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  bool exports_semaphores_ = false;
  Cleanup cleanup_;
};

} // namespace vulkan
