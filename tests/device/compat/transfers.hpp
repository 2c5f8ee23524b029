// Checks of copies and fills that hold in both modes. Each file that includes it gets its own.
#pragma once

#include "current.hpp"

#include <dpct/dpct.hpp>

namespace {

using Bytes = std::vector<unsigned char>;

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 1);
  return bytes;
}

Bytes fetch(const void *memory, std::size_t size) {
  Bytes bytes(size);
  dpct::dpct_memcpy(bytes.data(), memory, size, dpct::device_to_host);
  return bytes;
}

/// A box goes from the host to the device and on to another allocation, and nothing else changes.
void check_boxes() {
  const sycl::range<3> extent(3, 2, 2);
  const sycl::id<3> from(1, 2, 0), between(2, 1, 1), to(0, 3, 2);
  Bytes host = counting(5 * 4 * 2);
  const dpct::pitched_data first = dpct::dpct_malloc(sycl::range<3>(6, 3, 3));
  const dpct::pitched_data second = dpct::dpct_malloc(sycl::range<3>(4, 5, 4));
  const std::size_t pitch = second.get_pitch();
  dpct::dpct_memset(second.get_data_ptr(), 0xee, pitch * 5 * 4);

  dpct::async_dpct_memcpy(first, between, {host.data(), 5, 5, 4}, from, extent);
  dpct::memcpy_parameter onward;
  onward.from.pitched = first;
  onward.from.pos = between;
  onward.to.pitched = second;
  onward.to.pos = to;
  onward.size = extent;
  dpct::dpct_memcpy(onward);

  Bytes expected(pitch * 5 * 4, 0xee);
  for (std::size_t z = 0; z < 2; ++z)
    for (std::size_t y = 0; y < 2; ++y)
      std::copy_n(&host[(z * 4 + y + 2) * 5 + 1], 3, &expected[((z + 2) * 5 + y + 3) * pitch]);
  EXPECT_EQ(fetch(second.get_data_ptr(), expected.size()), expected);
  dpct::dpct_free(first.get_data_ptr());
  dpct::dpct_free(second.get_data_ptr());
}

void check_fills() {
  auto *memory = static_cast<char *>(dpct::dpct_malloc(12));
  dpct::dpct_memset_d32(memory, 0x09090909, 3);
  dpct::dpct_memset_d16(memory + 2, 6, 0x0201, 1, 2);
  dpct::dpct_memset({memory, 3, 1, 2}, 0x107, {1, 1, 2});
  EXPECT_EQ(fetch(memory, 12), Bytes({7, 9, 1, 2, 9, 9, 7, 9, 1, 2, 9, 9}));
  dpct::dpct_free(memory);
}

void check_bad_input() {
  Bytes host(1024);
  auto *memory = static_cast<char *>(dpct::dpct_malloc(64));
  dpct::dpct_memset(memory, 3, 64);
  for (const std::size_t rows : {1, 2}) {
    EXPECT_REFUSED(dpct::dpct_memcpy(memory, 4, host.data(), 8, 8, rows), "pitch of 4 bytes");
    EXPECT_REFUSED(dpct::dpct_memcpy(memory, 8, host.data(), 4, 8, rows), "source of a copy");
    EXPECT_REFUSED(dpct::dpct_memset(memory, 4, 0, 8, rows), "below the width of 8");
  }
  const dpct::pitched_data box(memory, 8, 8, 2), source(host.data(), 8, 8, 4);
  EXPECT_REFUSED(dpct::dpct_memcpy(box, {1, 0, 0}, source, {}, {8, 2, 1}), "below the width of 9");
  EXPECT_REFUSED(dpct::dpct_memcpy(box, {}, source, {}, {8, 3, 2}), "slices of 2 rows");
  EXPECT_REFUSED(dpct::dpct_memcpy(box, {}, source, {}, {8, 2, 5}), "past the end");
  EXPECT_REFUSED(dpct::dpct_memcpy(memory + 1, host.data(), 64), "past the end");
  EXPECT_REFUSED(dpct::dpct_memset_d32(memory, 0, SIZE_MAX / 2), "overflows");
  EXPECT_REFUSED(dpct::dpct_memset_d32(memory, 6, 0, 1, 2), "no multiple of the 4 bytes");
  EXPECT_REFUSED(dpct::dpct_memcpy(memory, 1000, host.data(), 0, 8), "invalid device id");
  dpct::dpct_memcpy(nullptr, nullptr, 0);
  EXPECT_EQ(fetch(memory, 64), Bytes(64, 3));
  dpct::dpct_free(memory);

  EXPECT_EQ(dpct::dpct_malloc(0), nullptr);
  EXPECT_EQ(dpct::dpct_malloc(sycl::range<3>(1 << 30, 1 << 30, 1 << 30)).get_data_ptr(), nullptr);
}

void check_matrices() {
  const Bytes host = counting(6);
  auto *matrix = static_cast<unsigned char *>(dpct::dpct_malloc(6));
  dpct::dpct_memset(matrix, 0, 6);
  dpct::matrix_mem_copy(matrix, host.data(), 3, 3, 0, 2);
  dpct::matrix_mem_copy(matrix, host.data(), 3, 3, 2, 0);
  EXPECT_EQ(fetch(matrix, 6), Bytes(6));
  dpct::matrix_mem_copy(matrix, host.data(), 3, 3, 2, 2);
  EXPECT_EQ(fetch(matrix, 6), Bytes({1, 2, 0, 4, 5, 0}));
  EXPECT_REFUSED(dpct::matrix_mem_copy(matrix, host.data(), 3, 3, -1, 2), "negative");
  // As an int, the pitch would be zero.
  EXPECT_REFUSED(dpct::matrix_mem_copy(matrix, host.data(), 1 << 30, 1, 1, 2, 4),
                 "4294967300 bytes");
  dpct::dpct_free(matrix);
}

} // namespace
