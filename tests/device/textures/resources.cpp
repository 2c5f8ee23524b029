// External memory and semaphores. tests/device/vulkan has the resources that GPUs can import.
#include "kernels.hpp"

#include <scythe/shared_semaphore.hpp>

namespace scythe::test {
namespace {

using namespace dpct::experimental;

external_mem_buf_desc part(std::size_t offset, std::size_t bytes, unsigned flags = 0) {
  external_mem_buf_desc buffer;
  buffer.set_mem_offset(offset);
  buffer.set_res_size(bytes);
  buffer.set_flags(flags);
  return buffer;
}

/// Three layers of 4x2 and then of 2x1.
external_mem_img_desc layers_with_levels() {
  external_mem_img_desc image;
  image.set_size({4, 2, 3});
  image.set_image_type(bindless::image_type::array);
  image.set_num_levels(2);
  return image;
}

COMPAT_TEST(Resources, ABufferIsMappedWithItsOffsetAndSizeAndCanBeMappedAgain) {
  if (!imports_files(device))
    GTEST_SKIP() << "this device imports no memory files";
  const MemoryFile file(16);
  external_mem_wrapper resource(file.descriptor(), file.bytes, part(8, 16));
  external_mem_wrapper_ptr handle = &resource;
  void *pointer = nullptr;
  std::size_t bytes = 0;
  for (const float value : {-1.0F, -2.0F}) {
    EXPECT_REFUSED(resource.get_mapped_pointer(&pointer, &bytes), "not mapped");
    EXPECT_REFUSED(unmap_resources(1, &handle), "not mapped");
    map_resources(1, &handle, &queue);
    EXPECT_REFUSED(map_resources(1, &handle), "already mapped");
    EXPECT_REFUSED(resource.get_mapped_mipmapped_array(), "is a buffer");
    resource.get_mapped_pointer(&pointer, &bytes);
    queue.fill(pointer, value, bytes / 4);
    unmap_resources(1, &handle, &queue);
    EXPECT_THAT(Floats(file.data + 1, file.data + 7),
                ElementsAre(1, value, value, value, value, 6));
  }
}

COMPAT_TEST(Resources, AnImageHasAViewOfEveryLayerAndLevel) {
  if (!imports_files(device))
    GTEST_SKIP() << "this device imports no memory files";
  const MemoryFile file(30);
  external_mem_wrapper resource(file.descriptor(), file.bytes, layers_with_levels());
  EXPECT_REFUSED(resource.get_sub_resource_mapped_array(0, 0), "not mapped");
  resource.map_resource(queue);
  EXPECT_EQ(resource.get_mapped_mipmapped_array()->get_range(), sycl::range<3>(4, 2, 3));
  EXPECT_EQ(contents(*resource.get_sub_resource_mapped_array(1, 0)), counting(8, 8));
  EXPECT_EQ(contents(*resource.get_sub_resource_mapped_array(2, 1)), counting(2, 28));
  EXPECT_REFUSED(resource.get_sub_resource_mapped_array(3, 0), "no layer 3");
  EXPECT_REFUSED(resource.get_sub_resource_mapped_array(0, 2), "no level 2");
  EXPECT_REFUSED(resource.get_mapped_pointer(nullptr, nullptr), "is an image");

  const external_mem_img_desc image = layers_with_levels();
  Array imported(resource.get_external_mem(), &image);
  EXPECT_EQ(contents(*imported.get_mip_level(1)), counting(6, 24));
}

COMPAT_TEST(Resources, AreMappedAllOrNone) {
  if (!imports_files(device))
    GTEST_SKIP() << "this device imports no memory files";
  const MemoryFile file(16);
  external_mem_wrapper good(file.descriptor(), part(0, 64));
  external_mem_wrapper too_large(file.descriptor(), file.bytes, layers_with_levels());
  external_mem_wrapper *twice[] = {&good, &good};
  external_mem_wrapper *both[] = {&good, &too_large};
  EXPECT_REFUSED(map_resources(2, twice), "listed twice");
  EXPECT_FAILS(map_resources(2, both), "that has 64");
  EXPECT_FALSE(good.is_mapped());
}

COMPAT_TEST(Resources, UnknownFlagsAreRefusedAndLeakNothing) {
  if (!imports_files(device))
    GTEST_SKIP() << "this device imports no memory files";
  const MemoryFile file(16);
  const int before = open_descriptors();
  external_mem_handle_desc handle;
  bindless::external_mem memory{};
  EXPECT_REFUSED(import_external_memory(&memory, &handle), "without a descriptor");
  handle.set_res_size(file.bytes);
  handle.set_fd_handle(file.descriptor());
  handle.set_flags(3);
  EXPECT_REFUSED(import_external_memory(&memory, &handle), "flags 2");
  EXPECT_REFUSED(external_mem_wrapper(file.descriptor(), part(0, 4, 1)), "flags 1");
  EXPECT_REFUSED(external_mem_wrapper(file.descriptor(), 4, part(0, 4), 16), "flags 16");
  handle.set_fd_handle(file.descriptor());
  handle.set_flags(1);
  EXPECT_NO_THROW(external_mem_wrapper(handle, part(0, 4), 4));
  EXPECT_EQ(open_descriptors(), before);
}

COMPAT_TEST(Resources, SemaphoresOfBothKindsAreUsedTogether) {
  using Type = bindless::external_semaphore_handle_type;
  const SharedSemaphore owned[] = {SharedSemaphore(SharedSemaphore::Kind::binary),
                                   SharedSemaphore(SharedSemaphore::Kind::timeline)};
  external_sem_wrapper_ptr imported[2];
  for (int i = 0; i < 2; ++i) {
    external_sem_handle_desc handle;
    handle.set_fd_handle(owned[i].make_descriptor());
    handle.set_handle_type(i == 0 ? Type::opaque_fd : Type::timeline_fd);
    import_external_semaphore(&imported[i], &handle);
  }
  external_sem_params values[2];
  values[1].set_value(3);
  wait_external_semaphores(imported, values, 2, &queue);
  values[1].set_value(4);
  signal_external_semaphores(imported + 1, values + 1, 1, &queue);
  owned[1].signal(3);
  EXPECT_FALSE(owned[1].wait_for(std::chrono::milliseconds(20), 4));
  owned[0].signal();
  owned[1].wait(4);

  const bindless::external_semaphore released = imported[0]->get();
  delete imported[0];
  delete imported[1];
  EXPECT_FAILS(queue.ext_oneapi_wait_external_semaphore(released), "released before");
}

} // namespace
} // namespace scythe::test
