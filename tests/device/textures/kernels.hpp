// What the tests of dpct's bindless images share. Images hold floats, and the device is the current
// one.
#pragma once

#include "compat/current.hpp"
#include "external/files.hpp"

#include <dpct/bindless_images.hpp>

namespace scythe::test {

using Floats = std::vector<float>;
using Array = dpct::experimental::image_mem_wrapper;
using testing::ElementsAre;

inline const dpct::image_channel one_float = dpct::image_channel::create<float>();

inline Floats counting(std::size_t count, float first = 0) {
  Floats values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

void fill(Array &array, const Floats &texels);
Floats contents(const Array &array);

float sample(bindless::sampled_image_handle texture, float x);
float sample(bindless::sampled_image_handle texture, float x, float y);
float sample_level(bindless::sampled_image_handle texture, float level);
/// `x` counts bytes.
float load(bindless::unsampled_image_handle surface, int x);
float load(bindless::unsampled_image_handle surface, int x, int y);
void store(bindless::unsampled_image_handle surface, int x, int y, float value);

} // namespace scythe::test
