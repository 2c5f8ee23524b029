// Stencils whose threads take neighbours in a row, at every alignment and at the edges of that way.

#include "support.hpp"

#include <cstdint>

namespace {

using scythe::test::DeviceTest;

template <typename T> T *numbered(DeviceTest &test, std::size_t count) {
  T *elements = test.shared<T>(count);
  for (std::size_t i = 0; i < count; ++i)
    elements[i] = static_cast<T>(i * i % 251);
  return elements;
}

/// `step` adds to its output, so a work-item that ran twice shows, as does one that never ran.
template <typename Step>
void expect_as_on_host(DeviceTest &test, sycl::range<2> range, std::size_t count, Step step) {
  int *out = test.shared<int>(count, 1);
  std::vector<int> expected(count, 1);
  for (std::size_t row = 0; row < range[0]; ++row)
    for (std::size_t column = 0; column < range[1]; ++column)
      step(expected.data(), row, column);
  test.queue.parallel_for(range, [=](sycl::id<2> id) { step(out, id[0], id[1]); });
  EXPECT_TRUE(test.read(out, count) == expected) << range[0] << " rows of " << range[1];
}

template <typename T, typename Index>
void expect_cross(DeviceTest &test, sycl::range<2> range, Index pitch, Index left) {
  const std::size_t count = (range[0] + 2) * pitch + left;
  const T *in = numbered<T>(test, count);
  expect_as_on_host(test, range, count, [=](int *out, Index row, Index column) {
    const Index i = (row + 1) * pitch + left + column;
    out[i] += in[i - 1] + 2 * in[i] + in[i + 1] + in[i - pitch] - in[i + pitch];
  });
}

DEVICE_TEST(GpuLimits, StencilsAtEveryAlignment) {
  for (const std::size_t width : {300, 3001, 3070, 3072})
    for (const int pitch : {3200, 3202})
      for (const int left : {1, 2, 4, 31}) {
        SCOPED_TRACE(testing::Message() << "pitch " << pitch << ", from " << left);
        expect_cross<int, int>(*this, {7, width}, pitch, left);
        expect_cross<std::uint8_t, unsigned>(*this, {7, width}, pitch, left);
        expect_cross<std::int16_t, std::size_t>(*this, {7, width}, pitch, left);
      }
}

DEVICE_TEST(GpuLimits, StencilsWhoseLaterRowsAreMisaligned) {
  constexpr std::size_t count = 12 * 3200;
  const int *in = numbered<int>(*this, count);
  expect_as_on_host(*this, {11, 3100}, count, [=](int *out, int row, int column) {
    const int i = row * 3200 + row / 2 + column + 1;
    out[i] += in[i - 1] + 2 * in[i] + 3 * in[i + 1];
  });
}

DEVICE_TEST(GpuLimits, StencilsBeyondOneGrid) {
  constexpr std::size_t rows = 270'000;
  constexpr std::size_t pitch = 3008;
  int *out = device.is_gpu() ? sycl::malloc_device<int>(rows * pitch, queue) : nullptr;
  if (out == nullptr)
    return;
  const int *in = numbered<int>(*this, pitch);
  queue.fill(out, 1, rows * pitch);
  queue.parallel_for(sycl::range(rows, pitch - 2), [=](sycl::id<2> id) {
    const std::size_t x = id[1] + 1;
    out[id[0] * pitch + x] += in[x - 1] + 2 * in[x] + 3 * in[x + 1];
  });
  queue.wait();
  std::vector<int> expected(pitch, 1);
  for (std::size_t x = 1; x + 1 < pitch; ++x)
    expected[x] += in[x - 1] + 2 * in[x] + 3 * in[x + 1];
  int *row = shared<int>(pitch);
  for (const std::size_t y : {0UL, 262'139UL, 262'140UL, rows - 1}) {
    queue.copy(out + y * pitch, row, pitch);
    EXPECT_TRUE(read(row, pitch) == expected) << "row " << y;
  }
  sycl::free(out, queue);
}

DEVICE_TEST(GpuLimits, StencilsWhoseIndexWraps) {
  constexpr std::size_t size = 1ULL << 32;
  auto *in = device.is_gpu() ? sycl::malloc_device<std::uint8_t>(size, queue) : nullptr;
  if (in == nullptr)
    return;
  constexpr unsigned half = 8192;
  const std::uint8_t *values = numbered<std::uint8_t>(*this, 2 * half + 4);
  queue.copy(values, in + size - half, half);
  queue.copy(values + half, in, half + 4);
  int *out = shared<int>(2 * half + 4);
  queue.parallel_for(sycl::range(4, 4096), [=, start = -half](sycl::id<2> id) {
    const unsigned i = static_cast<unsigned>(id[0]) * 4096 + static_cast<unsigned>(id[1]) + 1;
    out[i] = in[start + i - 1] + 2 * in[start + i] + 3 * in[start + i + 1];
  });
  std::vector<int> expected(2 * half + 4);
  for (unsigned i = 1; i <= 2 * half; ++i)
    expected[i] = values[i - 1] + 2 * values[i] + 3 * values[i + 1];
  EXPECT_TRUE(read(out, expected.size()) == expected);
  sycl::free(in, queue);
}

} // namespace
