#define DPCT_USM_LEVEL_NONE

#include "vectors.hpp"

COMPAT_TEST(BufferMode, VectorsWork) { check_vectors(); }

COMPAT_TEST(BufferMode, APointerLeadsToItsBuffer) {
  auto *memory = static_cast<int *>(dpct::dpct_malloc(3 * sizeof(int)));
  dpct::dpct_memset(memory, 0, 3 * sizeof(int));
  dpct::iota(on_device(), dpct::device_pointer<int>(memory + 1),
             dpct::device_pointer<int>(memory + 3), 10, 5);
  Ints host(3);
  dpct::dpct_memcpy(host.data(), memory, 3 * sizeof(int));
  EXPECT_EQ(host, Ints({0, 10, 15}));
  dpct::dpct_free(memory);
}
