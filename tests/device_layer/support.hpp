// LAYER_TEST(Suite, Name) { ... } runs on every device, and sees the members of `LayerTest`.
#pragma once

#include <scythe/device.h>

#include <gmock/gmock.h>

#include <filesystem>

#define EXPECT_OK(call) EXPECT_EQ(call, SCYTHE_SUCCESS) << scythe_last_error()
/// The message must hold `words`.
#define EXPECT_FAILS(call, status, words)                                                          \
  do {                                                                                             \
    EXPECT_EQ(call, SCYTHE_ERROR_##status);                                                        \
    EXPECT_THAT(scythe_last_error(), ::testing::HasSubstr(words));                                 \
  } while (false)

namespace scythe::test {

inline std::filesystem::path kernels_path() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() /
         "../kernels/layer_kernels.so";
}

template <typename Struct> Struct sized() {
  Struct value{};
  value.struct_size = sizeof value;
  return value;
}

class LayerTest {
public:
  explicit LayerTest(std::uint32_t device) : device(device) {
    EXPECT_OK(scythe_device_get_info(device, &info));
    EXPECT_OK(scythe_queue_create(device, &queue));
    EXPECT_OK(scythe_library_load(device, kernels_path().c_str(), &library));
  }
  LayerTest(const LayerTest &) = delete;
  LayerTest &operator=(const LayerTest &) = delete;

  /// Whatever a test did wrong, the layer must still work.
  ~LayerTest() {
    EXPECT_OK(scythe_self_test(queue));
    for (void *memory : allocations_)
      EXPECT_OK(scythe_free(queue, memory));
    EXPECT_OK(scythe_library_unload(library));
    EXPECT_OK(scythe_queue_destroy(queue));
  }

  /// Device memory that lasts until the test ends.
  template <typename T> T *upload(const std::vector<T> &values) {
    void *&memory = allocations_.emplace_back();
    EXPECT_OK(scythe_alloc_device(queue, values.size() * sizeof(T), &memory));
    EXPECT_OK(scythe_copy_to_device(queue, memory, values.data(), values.size() * sizeof(T)));
    return static_cast<T *>(memory);
  }

  template <typename T> std::vector<T> download(const T *memory, std::size_t count) {
    std::vector<T> values(count);
    EXPECT_OK(scythe_copy_to_host(queue, values.data(), memory, count * sizeof(T)));
    return values;
  }

  template <typename... Values>
  scythe_status launch(const char *kernel, std::size_t work_items, Values... values) {
    void *arguments[] = {static_cast<void *>(&values)..., nullptr};
    return scythe_launch_by_name(queue, library, kernel, work_items, arguments, sizeof...(values));
  }

  std::uint32_t device;
  scythe_device_info info = sized<scythe_device_info>();
  scythe_queue queue = nullptr;
  scythe_library library = nullptr;

private:
  std::vector<void *> allocations_;
};

template <typename Test> void run_on_every_device() {
  std::uint32_t count = 0;
  EXPECT_OK(scythe_device_count(&count));
  ASSERT_NE(count, 0U) << "no device was found; scythe-ls says why";
  for (std::uint32_t device = 0; device < count; ++device) {
    Test test(device);
    SCOPED_TRACE(test.info.id);
    test.run();
  }
}

} // namespace scythe::test

#define LAYER_TEST(Suite, Name)                                                                    \
  struct Suite##_##Name : ::scythe::test::LayerTest {                                              \
    using LayerTest::LayerTest;                                                                    \
    void run();                                                                                    \
  };                                                                                               \
  TEST(Suite, Name) { ::scythe::test::run_on_every_device<Suite##_##Name>(); }                     \
  void Suite##_##Name::run()
