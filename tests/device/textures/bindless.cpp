// Texture and surface objects, and texture references.
#include "kernels.hpp"

#include <future>

namespace scythe::test {
namespace {

using namespace dpct::experimental;
using sycl::addressing_mode;
using sycl::filtering_mode;
using Texture = bindless_image_wrapper<float, 2>;

/// Memory that starts as `cudaMalloc`'s does, and that the host can write.
auto counting_memory(std::size_t count, const sycl::queue &queue) {
  const auto release = [queue](float *start) { sycl::free(start, queue); };
  std::unique_ptr<float[], decltype(release)> memory(
      sycl::aligned_alloc_shared<float>(512, count, queue), release);
  std::iota(memory.get(), memory.get() + count, 0);
  return memory;
}

COMPAT_TEST(TextureReferences, ALinearSizeCountsBytes) {
  const auto memory = counting_memory(16, queue);
  Texture texture;
  texture.set(addressing_mode::clamp);
  texture.attach(memory.get(), 32);
  EXPECT_EQ(sample(texture.get_handle(), 7), 7);
  EXPECT_EQ(sample(texture.get_handle(), 8), 0);
  EXPECT_REFUSED(texture.attach(memory.get(), 68), "past the end");
  EXPECT_REFUSED(texture.attach(memory.get(), 3), "holds no texel");
}

COMPAT_TEST(TextureReferences, AnArrayIsBorrowedAndItsChannelChecked) {
  Array array(one_float, 2, 2);
  fill(array, counting(4));
  Texture texture;
  EXPECT_REFUSED(texture.attach(&array, dpct::image_channel::create<int>()), "1 signed channels");
  texture.attach(&array, one_float);
  EXPECT_EQ(sample(texture.get_handle(), 1.5F, 1.5F), 3);
  texture.detach();
  EXPECT_EQ(contents(array), counting(4));
}

COMPAT_TEST(TextureReferences, DetachingClearsTheHandleAndDetachingNothingDoesNothing) {
  Array array(one_float, 2, 2);
  Texture texture;
  texture.detach();
  texture.attach(&array);
  const auto handle = texture.get_handle();
  texture.detach();
  EXPECT_EQ(texture.get_handle().raw_handle, 0U);
  EXPECT_FAILS(bindless::destroy_image_handle(handle, queue), "destroyed before");

  const auto other = create_bindless_image(&array, dpct::sampling_info());
  texture.detach();
  EXPECT_NO_THROW(destroy_bindless_image(other));
}

COMPAT_TEST(TextureObjects, PendingWorkOutlivesTheHandleAndTheArray) {
  auto array = std::make_unique<Array>(one_float, 2, 2);
  fill(*array, counting(4));
  const auto texture = create_bindless_image(array.get(), dpct::sampling_info());
  std::promise<void> gate;
  queue.submit([&](sycl::handler &commands) {
    commands.host_task([opened = gate.get_future().share()] { opened.wait(); });
  });
  float *result = shared<float>();
  queue.single_task([=] { *result = bindless::sample_image<float>(texture, sycl::float2(1.5F)); });
  destroy_bindless_image(texture);
  array = std::make_unique<Array>(one_float, 2, 2);
  Array successor(one_float, 2, 2);
  fill(successor, Floats(4, -1));
  gate.set_value();
  EXPECT_THAT(read(result, 1), ElementsAre(3));
}

COMPAT_TEST(TextureReferences, SettersReachTheSamplerBeforeAndAfterAttaching) {
  Array mipmap(one_float, {2, 2, 0}, bindless::image_type::mipmap, 2);
  fill(*mipmap.get_mip_level(0), Floats(4, 10));
  fill(*mipmap.get_mip_level(1), {20});
  Texture texture;
  texture.set_mip_level_clamp(0, 1);
  texture.attach(&mipmap);
  const auto first = texture.get_handle();
  texture.set_mip_filtering_mode(filtering_mode::linear);
  EXPECT_EQ(texture.get_mip_filtering_mode(), filtering_mode::linear);
  EXPECT_EQ(get_sampling_info(texture.get_handle()).get_max_mipmap_level_clamp(), 1);
  EXPECT_EQ(sample_level(texture.get_handle(), 0.25F), 12.5F);
  EXPECT_EQ(sample_level(first, 0.25F), 10);
  EXPECT_EQ(texture.get_attached_mipmap_data(), &mipmap);
}

COMPAT_TEST(TextureReferences, OnlyAnAttachedMipmapIsGivenBack) {
  Array array(one_float, 2, 2);
  Texture texture;
  EXPECT_REFUSED(texture.get_attached_mipmap_data(), "nothing is attached");
  texture.attach(&array);
  EXPECT_REFUSED(texture.get_attached_mipmap_data(), "not a mipmap");
}

COMPAT_TEST(TextureObjects, PitchedMemoryIsSteppedByItsPitchAndAliased) {
  const auto memory = counting_memory(24, queue);
  const dpct::image_data rows(memory.get(), 3, 3, 32, one_float);
  const auto surface = create_bindless_image(rows);
  const auto texture = create_bindless_image(rows, dpct::sampling_info());
  EXPECT_EQ(load(surface, 4, 2), 17);
  store(surface, 2, 1, -1);
  EXPECT_EQ(memory[10], -1);
  EXPECT_EQ(sample(texture, 2.5F, 1.5F), -1);
  EXPECT_REFUSED(create_bindless_image({memory.get(), 3, 3, 8, one_float}), "pitch of 8 bytes");
  destroy_bindless_image(surface);
  destroy_bindless_image(texture);
}

COMPAT_TEST(TextureObjects, LinearMemoryIsAliasedAndMayBeLongerThanAnArray) {
  constexpr std::size_t count = 1 << 20;
  const auto memory = counting_memory(count, queue);
  const dpct::image_data line(memory.get(), 4 * count, one_float);
  const auto texture = create_bindless_image(line, dpct::sampling_info());
  memory[count - 1] = -1;
  EXPECT_EQ(sample(texture, count - 1), -1);
  destroy_bindless_image(texture);
}

COMPAT_TEST(TextureObjects, LinearMemoryIsNeverFiltered) {
  const auto memory = counting_memory(4, queue);
  Texture reference;
  reference.set(filtering_mode::linear);
  reference.attach(memory.get(), 16);
  const auto object = create_bindless_image({memory.get(), 16, one_float}, reference);
  EXPECT_EQ(sample(object, 2), 2);
  EXPECT_EQ(sample(reference.get_handle(), 2), 2);
  destroy_bindless_image(object);
}

COMPAT_TEST(TextureObjects, EachAxisHasItsOwnAddressingAndZeroMeansWrap) {
  Array array(one_float, 2, 2);
  fill(array, counting(4, 1));
  dpct::sampling_info how;
  std::memset(static_cast<void *>(&how), 0, sizeof how);
  how.set_coordinate_normalization_mode(1);
  how.set(addressing_mode::clamp, 1);
  const auto texture = create_bindless_image(&array, how);
  EXPECT_EQ(sample(texture, 1.25F, 0.75F), 3);
  EXPECT_EQ(sample(texture, 0.25F, 1.25F), 0);
  destroy_bindless_image(texture);
}

COMPAT_TEST(TextureObjects, AnyThreadMayAskOfEitherKindAndUnknownHandlesAreErrors) {
  Array array(one_float, 2, 2);
  const auto churn = [&] {
    for (int i = 0; i < 50; ++i) {
      const auto surface = create_bindless_image(&array, queue);
      EXPECT_EQ(get_data(surface).get_data_ptr(), &array);
      EXPECT_EQ(get_img_mem(surface), &array);
      destroy_bindless_image(surface, queue);
    }
  };
  const auto other = std::async(std::launch::async, churn);
  churn();
  other.wait();

  const auto gone = create_bindless_image(&array, dpct::sampling_info());
  destroy_bindless_image(gone);
  EXPECT_REFUSED(get_data(gone), "is unknown");
  EXPECT_REFUSED(get_sampling_info(gone), "is unknown");
  EXPECT_REFUSED(get_img_mem(gone), "is unknown");
  EXPECT_FAILS(destroy_bindless_image(gone), "is unknown");
  EXPECT_REFUSED(create_bindless_image(dpct::image_data()), "has no memory");
}

// The test is that the program then exits cleanly.
Texture global_texture;

COMPAT_TEST(TextureReferences, AreOnlyMovedAndMayBeAttachedAtExit) {
  static_assert(!std::is_copy_constructible_v<Texture>);
  static_assert(!std::is_copy_constructible_v<external_sem_wrapper>);
  static_assert(std::is_move_constructible_v<external_sem_wrapper>);
  Array array(one_float, 1, 1);
  fill(array, {7});
  Texture local;
  local.attach(&array);
  global_texture = std::move(local);
  EXPECT_EQ(sample(global_texture.get_handle(), 0, 0), 7);
}

COMPAT_TEST(TextureObjects, AreReleasedOnTheDeviceThatMadeThem) {
  for (unsigned other = 0; other < dpct::device_count(); ++other) {
    auto array = std::make_unique<Array>(one_float, 2, 2);
    const bindless::image_mem_handle memory = array->get_handle();
    const auto surface = create_bindless_image(array.get(), queue);
    dpct::push_device_for_curr_thread(other);
    destroy_bindless_image(surface);
    array.reset();
    dpct::pop_device_for_curr_thread();
    EXPECT_FAILS(bindless::destroy_image_handle(surface, queue), "destroyed before");
    EXPECT_FAILS(bindless::get_image_range(memory, queue), "freed before");
  }
}

COMPAT_TEST(SurfaceObjects, FetchingByByteTakesNamedCoordinatesAndDividesSigned) {
  Array line(one_float, 4);
  fill(line, counting(4, 1));
  const auto surface = create_bindless_image(&line);
  EXPECT_EQ(load(surface, 8), 3);
  EXPECT_EQ(load(surface, -4), 0);
  EXPECT_EQ(load(surface, -1), 0);
  destroy_bindless_image(surface);
}

} // namespace
} // namespace scythe::test
