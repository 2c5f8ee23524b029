#include "kernels.hpp"

namespace scythe::test {
namespace {

template <typename Read> float on_device(const Read &read) {
  sycl::queue &queue = dpct::get_default_queue();
  float *result = sycl::malloc_shared<float>(1, queue);
  queue.single_task([=] { *result = read(); }).wait();
  const float value = *result;
  sycl::free(result, queue);
  return value;
}

} // namespace

void fill(Array &array, const Floats &texels) {
  dpct::get_default_queue()
      .ext_oneapi_copy(texels.data(), array.get_handle(), array.get_desc())
      .wait();
}

Floats contents(const Array &array) {
  const sycl::range<3> size = array.get_range();
  Floats texels(size[0] * std::max<std::size_t>(size[1], 1) * std::max<std::size_t>(size[2], 1));
  dpct::get_default_queue()
      .ext_oneapi_copy(array.get_handle(), texels.data(), array.get_desc())
      .wait();
  return texels;
}

float sample(bindless::sampled_image_handle texture, float x) {
  return on_device([=] { return bindless::sample_image<float>(texture, x); });
}

float sample(bindless::sampled_image_handle texture, float x, float y) {
  return on_device([=] { return bindless::sample_image<float>(texture, sycl::float2(x, y)); });
}

float sample_level(bindless::sampled_image_handle texture, float level) {
  return on_device(
      [=] { return bindless::sample_mipmap<float>(texture, sycl::float2(0.5F), level); });
}

float load(bindless::unsampled_image_handle surface, int x) {
  return on_device([=] { return dpct::experimental::fetch_image_by_byte<float>(surface, x); });
}

float load(bindless::unsampled_image_handle surface, int x, int y) {
  const sycl::int2 at(x, y);
  return on_device([=] { return dpct::experimental::fetch_image_by_byte<float>(surface, at); });
}

void store(bindless::unsampled_image_handle surface, int x, int y, float value) {
  dpct::get_default_queue()
      .single_task([=] { bindless::write_image(surface, sycl::int2(x, y), value); })
      .wait();
}

} // namespace scythe::test
