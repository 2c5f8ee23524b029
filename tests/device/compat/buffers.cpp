// Memory, where a device pointer stands for a buffer. The other files of this program use USM.
#define DPCT_USM_LEVEL_NONE

#include "transfers.hpp"

COMPAT_TEST(BufferMode, CopiesBoxes) { check_boxes(); }
COMPAT_TEST(BufferMode, Fills) { check_fills(); }
COMPAT_TEST(BufferMode, RefusesBadInput) { check_bad_input(); }
COMPAT_TEST(BufferMode, CopiesOnlyTheElementsOfAMatrix) { check_matrices(); }

COMPAT_TEST(BufferMode, PointersStandForBuffers) {
  EXPECT_FALSE(dpct::get_default_queue().is_in_order());
  EXPECT_EQ(&dpct::get_current_device().default_queue(), &dpct::get_out_of_order_queue());

  auto *memory = static_cast<int *>(dpct::dpct_malloc(10));
  EXPECT_TRUE(dpct::is_device_ptr(memory + 1));
  EXPECT_FALSE(dpct::is_device_ptr(this));
  EXPECT_EQ(dpct::get_buffer_and_offset(memory + 1).second, sizeof(int));
  EXPECT_EQ(dpct::get_buffer<int>(memory).size(), 2U);
  EXPECT_REFUSED(dpct::dpct_free(memory + 1), "4 bytes into an allocation");
  dpct::dpct_free(memory);
  EXPECT_REFUSED(dpct::get_buffer(memory), "stands for no buffer");
}

COMPAT_TEST(BufferMode, KernelsUsePointersAndVariables) {
  dpct::constant_memory<int, 0> scalar(40);
  dpct::shared_memory<int, 1> pair(sycl::range<1>(2), {2});
  dpct::get_default_queue().submit([&](sycl::handler &commands) {
    const dpct::access_wrapper<int *> second(pair.get_ptr() + 1, commands), none(nullptr, commands);
    const auto value = scalar.get_access(commands);
    commands.single_task([=] {
      int *out = second.get_raw_pointer();
      *out = none.get_raw_pointer() == nullptr ? value + out[-1] : -1;
    });
  });
  EXPECT_EQ(pair[1], 42);
}
