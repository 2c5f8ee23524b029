// Checks that hold with pointers and with buffers. Each file that includes it gets its own.
#pragma once

#include "kernels.hpp"

namespace scythe::test {
namespace {

template <typename T, int Dimensions, bool IsLayered, typename... Coordinates>
T read_from(dpct::image_wrapper<T, Dimensions, IsLayered> &texture, Coordinates... at) {
  sycl::buffer<T> result(1);
  dpct::get_default_queue().submit([&](sycl::handler &commands) {
    const auto texels = texture.get_access(commands);
    const sycl::sampler how = texture.get_sampler();
    const sycl::accessor out(result, commands);
    commands.single_task([=] {
      out[0] =
          dpct::image_accessor_ext<T, Dimensions - IsLayered, IsLayered>(how, texels).read(at...);
    });
  });
  return sycl::host_accessor(result)[0];
}

/// Both kinds of texture step by the pitch, and see what is written after they are made.
void check_pitched_textures() {
  std::size_t pitch = 0;
  void *memory = dpct::dpct_malloc(pitch, 12, 2);
  const dpct::image_data rows(memory, 3, 2, pitch, one_float);
  dpct::sampling_info how;
  how.set(sycl::filtering_mode::linear);
  const std::unique_ptr<dpct::image_wrapper_base> accessed(dpct::create_image_wrapper(rows, how));
  const auto texture = dpct::experimental::create_bindless_image(rows, how);
  const auto surface = dpct::experimental::create_bindless_image(rows);

  for (const float first : {0.0F, 10.0F}) {
    dpct::dpct_memcpy(memory, pitch, counting(6, first).data(), 12, 12, 2);
    EXPECT_EQ(read_from(dynamic_cast<dpct::image_wrapper<float, 2> &>(*accessed), 2.0F, 1.5F),
              first + 4.5F);
    EXPECT_EQ(sample(texture, 2, 1.5F), first + 4.5F);
  }
  store(surface, 1, 1, -1);
  Array array(one_float, 3, 2);
  dpct::experimental::dpct_memcpy(&array, 0, 0, memory, pitch, 12, 2);
  EXPECT_THAT(contents(array), ElementsAre(10, 11, 12, 13, -1, 15));

  dpct::experimental::dpct_memcpy(memory, &array, 4, 1, 8);
  Floats start(3);
  dpct::dpct_memcpy(start.data(), memory, 12);
  EXPECT_THAT(start, ElementsAre(-1, 15, 12));
  dpct::experimental::destroy_bindless_image(texture);
  dpct::experimental::destroy_bindless_image(surface);
  dpct::dpct_free(memory);
}

} // namespace
} // namespace scythe::test
