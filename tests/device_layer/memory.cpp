// Memory and textures.
#include "support.hpp"

namespace {

using namespace scythe::test;
using testing::ElementsAre;

LAYER_TEST(Memory, IsCopiedAndFilledFromTheMiddle) {
  int *values = upload(std::vector(8, 0));
  void *pinned = nullptr;
  EXPECT_OK(scythe_alloc_host(queue, 64, 1 << 16, &pinned));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(pinned) % (1 << 16), 0U);

  const int pattern[] = {1, 2, 3};
  EXPECT_OK(scythe_fill(queue, pinned, pattern, sizeof pattern, 2));
  EXPECT_OK(scythe_copy_to_device(queue, values + 1, static_cast<int *>(pinned) + 1, 12));
  EXPECT_OK(scythe_copy_on_device(queue, values + 4, values + 1, 8));
  EXPECT_OK(scythe_fill(queue, values + 7, "\xff", 1, 4));
  EXPECT_THAT(download(values, 8), ElementsAre(0, 2, 3, 1, 2, 3, 0, -1));

  const auto kind_of = [&](const void *pointer) {
    std::uint32_t kind = 0;
    EXPECT_OK(scythe_memory_kind(queue, pointer, &kind));
    return kind;
  };
  EXPECT_EQ(kind_of(values + 7), SCYTHE_MEMORY_DEVICE);
  EXPECT_EQ(kind_of(static_cast<char *>(pinned) + 63), SCYTHE_MEMORY_HOST);
  EXPECT_EQ(kind_of(pattern), SCYTHE_MEMORY_ORDINARY);
  EXPECT_OK(scythe_free(queue, pinned));
}

LAYER_TEST(Memory, ThatIsOrdinaryCanBeReusedAtOnce) {
  std::vector<int> values(1 << 20, 1);
  const int *copy = upload(values);
  std::fill(values.rbegin(), values.rend(), 2);
  EXPECT_EQ(download(copy, values.size()).back(), 1);
}

LAYER_TEST(Memory, OfTheWrongKindOrSizeIsRefused) {
  int host[4] = {};
  int *values = upload(std::vector(4, 5));
  EXPECT_FAILS(scythe_copy_to_device(queue, host, values, 4), POINTER, "ordinary host pointer");
  EXPECT_FAILS(scythe_copy_to_host(queue, values, values + 1, 4), POINTER, "must be host memory");
  EXPECT_FAILS(scythe_copy_to_host(queue, nullptr, values, 4), POINTER, "destination is null");
  EXPECT_FAILS(scythe_copy_to_host(queue, host, values + 1, 16), POINTER, "has 12 bytes");
  EXPECT_FAILS(scythe_copy_on_device(queue, values, values + 1, 8), POINTER, "overlap");
  EXPECT_FAILS(scythe_fill(queue, host, "", 1, 1), POINTER, "scythe_alloc_device");
  EXPECT_FAILS(scythe_fill(queue, values, host, 4, SIZE_MAX), ARGUMENT, "");
  EXPECT_FAILS(scythe_free(queue, host), POINTER, "ordinary host pointer");
  EXPECT_FAILS(scythe_free(queue, values + 1), POINTER, "4 bytes into an allocation");
  EXPECT_THAT(download(values, 4), ElementsAre(5, 5, 5, 5));

  void *memory = host;
  EXPECT_FAILS(scythe_alloc_device(queue, SIZE_MAX / 4, &memory), OUT_OF_MEMORY, "no room");
  EXPECT_FAILS(scythe_alloc_host(queue, 8, 24, &memory), ARGUMENT, "alignment 24");
  EXPECT_OK(scythe_alloc_device(queue, 0, &memory));
  EXPECT_EQ(memory, nullptr);
  EXPECT_OK(scythe_free(queue, memory));
}

LAYER_TEST(Textures, AreFilteredWithinAndBetweenLevels) {
  auto desc = sized<scythe_texture_desc>();
  desc.width = desc.height = desc.levels = 2;
  desc.channels = 1;
  scythe_texture texture = 0;
  EXPECT_OK(scythe_texture_create(queue, &desc, &texture));
  const float fine[] = {0, 8, 16, 24};
  EXPECT_OK(scythe_texture_write(queue, texture, 0, fine, sizeof fine));
  EXPECT_OK(scythe_texture_write(queue, texture, 1, upload(std::vector{100.0F}), sizeof(float)));

  float *values = upload(std::vector(3, 0.0F));
  EXPECT_OK(launch("sample", 1, texture, std::array<float, 4>{0.5F, 0.25F, 0}, values));
  EXPECT_OK(launch("sample", 1, texture, std::array<float, 4>{1.25F, 0.75F, 0}, values + 1));
  EXPECT_OK(launch("sample", 1, texture, std::array<float, 4>{0.25F, 0.25F, 0.5F}, values + 2));
  EXPECT_THAT(download(values, 3), ElementsAre(4, 16, 50));

  EXPECT_FAILS(scythe_texture_write(queue, texture, 2, fine, 4), ARGUMENT, "no level 2");
  EXPECT_FAILS(scythe_texture_write(queue, texture, 0, fine, 4), ARGUMENT, "has 16 bytes");
  EXPECT_OK(scythe_texture_destroy(queue, texture));
  EXPECT_FAILS(scythe_texture_destroy(queue, texture), HANDLE, "destroyed");
  desc.channels = 3;
  EXPECT_FAILS(scythe_texture_create(queue, &desc, &texture), ARGUMENT, "channels");
  desc.texel = 9;
  EXPECT_FAILS(scythe_texture_create(queue, &desc, &texture), ARGUMENT, "texel is 9");
}

} // namespace
