// Textures that kernels read through accessors.
#include "accessed.hpp"

namespace scythe::test {
namespace {

COMPAT_TEST(AccessedTextures, StepByThePitchAndAliasTheirMemory) { check_pitched_textures(); }

COMPAT_TEST(AccessedTextures, ReadLinearMemoryOfAnyKindWithoutAFilter) {
  std::vector<sycl::short2> host{{1, -2}, {3, -4}};
  dpct::image_wrapper<sycl::short2, 1> texture;
  texture.set(sycl::filtering_mode::linear);
  texture.attach(host.data(), 8);
  EXPECT_EQ(texture.get_sampler().get_filtering_mode(), sycl::filtering_mode::nearest);
  EXPECT_EQ(read_from(texture, 1).y(), -4);
  texture.detach();
  EXPECT_REFUSED(read_from(texture, 1), "has no memory");
}

COMPAT_TEST(AccessedTextures, ReadVolumesAndLayers) {
  Floats texels = counting(12);
  const auto upload = [&](dpct::image_matrix &matrix, std::size_t width, std::size_t height) {
    dpct::memcpy_parameter copy;
    copy.from.pitched = {texels.data(), 4 * width, width, height};
    copy.to.image = &matrix;
    copy.size = {width, height, 12 / width / height};
    dpct::dpct_memcpy(copy);
    copy.to.pos = {1, 0, 0};
    EXPECT_REFUSED(dpct::dpct_memcpy(copy), "outside an array");
  };

  dpct::image_matrix volume(one_float, sycl::range<3>(2, 2, 3));
  dpct::image_wrapper<float, 3> solid;
  solid.attach(&volume);
  solid.set(sycl::filtering_mode::linear);
  upload(volume, 2, 2);
  EXPECT_EQ(read_from(solid, 1.5F, 0.5F, 2.0F), 7);

  dpct::image_matrix lines(one_float, sycl::range<3>(4, 0, 3), dpct::image_type::array);
  upload(lines, 4, 1);
  const std::unique_ptr<dpct::image_wrapper_base> layered(
      dpct::create_image_wrapper(&lines, dpct::sampling_info()));
  EXPECT_EQ(read_from(dynamic_cast<dpct::image_wrapper<float, 2, true> &>(*layered), 2, 1.5F), 9);

  solid.attach(&volume, dpct::image_channel::create<sycl::float2>());
  EXPECT_REFUSED(read_from(solid, 0.0F, 0.0F, 0.0F), "cannot be read as");
}

} // namespace
} // namespace scythe::test
