// The kernel library that all of these tests load.
#include <scythe/kernel_library.hpp>

#include <cassert>

namespace images = sycl::ext::oneapi::experimental;

struct Arrays {
  const float *weights;
  const float *offsets;
};

void scale(sycl::nd_item<1> item, const Arrays &arrays, float *values, float factor, int count) {
  const int index = item.get_global_id(0);
  if (index < count)
    values[index] = values[index] * arrays.weights[index] * factor +
                    (arrays.offsets != nullptr ? arrays.offsets[index] : 0);
}

void measure(sycl::nd_item<1> item, std::uint32_t *sizes) {
  if (item.get_global_id(0) == 0) {
    sizes[0] = item.get_global_range(0);
    sizes[1] = item.get_local_range(0);
  }
}

void measure_fixed(sycl::nd_item<1> item, std::uint32_t *sizes) { measure(item, sizes); }
void too_wide(sycl::nd_item<1>) {}

void sample(sycl::nd_item<1>, images::sampled_image_handle texture, sycl::float4 where,
            float *value) {
  *value = images::sample_mipmap<float>(texture, sycl::float2(where.x(), where.y()), where.z());
}

void insist(sycl::nd_item<1>, [[maybe_unused]] int answer) { assert(answer == 42); }

// The arrays are not in the struct's order, which must not matter.
SCYTHE_KERNEL_LIBRARY(Arrays, SCYTHE_ARRAY(offsets), SCYTHE_ARRAY(weights),
                      SCYTHE_KERNEL(scale, 64), SCYTHE_KERNEL(measure, 1 << 20),
                      SCYTHE_FIXED_KERNEL(measure_fixed, 48),
                      SCYTHE_FIXED_KERNEL(too_wide, 1 << 20), SCYTHE_FIXED_KERNEL(sample, 1),
                      SCYTHE_FIXED_KERNEL(insist, 1));
