#include "support.hpp"

#include "runtime/backend_images.hpp"

namespace scythe::test {
namespace {

using namespace backend::cuda;
using backend::ImagePart;

constexpr abi::TexelFormat bytes{abi::ChannelType::unorm8, 4};

TEST_F(CudaBackend, ACubeIsAnArrayOfSixFaces) {
  device().images()->allocate({.format = bytes, .size = {8, 8}, .layers = 6, .is_cube = true});
  EXPECT_THAT(stand_in().array.size, ElementsAre(8, 8, 6));
  EXPECT_EQ(stand_in().array.format, ArrayFormat::uint8);
  EXPECT_EQ(stand_in().array.flags, array_cube | array_surface);
  EXPECT_THAT(calls(), Contains("cuArrayDestroy"));
}

TEST_F(CudaBackend, AMipmapThatFailsHalfwayIsDestroyed) {
  backend::Images &images = *device().images();
  stand_in().results["cuMipmappedArrayGetLevel"] = Result::invalid_value;
  EXPECT_THAT([&] { images.allocate({.format = bytes, .size = {8}, .levels = 2}); },
              fails_with(Error::Kind::runtime, "level"));
  EXPECT_THAT(calls(), Contains("cuMipmappedArrayDestroy"));
}

TEST_F(CudaBackend, HandlesDifferThoughTheDriversNumbersRepeat) {
  backend::Images &images = *device().images();
  const ImagePart part{images.allocate({bytes, {8, 8}})};
  calls();
  for (const auto &sampler : {std::optional<abi::Sampler>(), std::optional(abi::Sampler())}) {
    const std::uint64_t first = images.open(part, bytes, sampler)->bits;
    const std::uint64_t second = images.open(part, bytes, sampler)->bits;
    EXPECT_NE(first, second);
    EXPECT_EQ(static_cast<std::uint32_t>(second), 1U);
  }
  EXPECT_THAT(calls(), testing::AllOf(Contains("cuSurfObjectDestroy").Times(2),
                                      Contains("cuTexObjectDestroy").Times(2)));
}

TEST_F(CudaBackend, OnlyALongRowIsALinearResource) {
  alignas(512) char texels[4];
  const abi::Sampler sampler{.addressing = {abi::Addressing::border}};
  device().images()->alias({texels, 20, 20, 5, 1, 1, bytes}, sampler);
  EXPECT_EQ(stand_in().resource.kind, Resource::Kind::pitched);
  EXPECT_EQ(stand_in().resource.pitch, 32U);
  EXPECT_THAT(stand_in().texture.addressing,
              ElementsAre(AddressMode::border, AddressMode::clamp, AddressMode::clamp));

  device().images()->alias({texels, 4 << 20, 4 << 20, 1 << 20, 1, 1, bytes}, sampler);
  EXPECT_EQ(stand_in().resource.kind, Resource::Kind::linear);
  EXPECT_EQ(stand_in().resource.width, 4U << 20);
}

TEST_F(CudaBackend, AGraphLeavesACopyOfPageableTexelsToTheStream) {
  backend::Images &images = *device().images();
  const std::shared_ptr<const backend::ImageMemory> image = images.allocate({bytes, {2}});
  char texel[4];
  const auto graph =
      device().make_graph({{images.copy({{image}, {.address = texel}, {1, 1, 1}, 4}), {}},
                           {images.copy({{image, 0, {1}}, {image}, {1, 1, 1}, 4}), {0}}});
  const auto stream = device().create_stream();
  calls();
  EXPECT_EQ(stream->replay(*graph), 2U);
  EXPECT_THAT(calls(),
              ElementsAre("cuPointerGetAttributes", "cuMemcpy3DAsync_v2", "cuGraphLaunch"));
}

} // namespace
} // namespace scythe::test
