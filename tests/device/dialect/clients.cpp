// What large programs written for DPC++ rely on: Blender's Cycles, ggml, oneDNN and syclcompat.
#include "runtime/checks.hpp"
#include "support.hpp"

#include <map>

// A library may have a namespace of this name, which our macros must not take for SYCL's.
namespace library::sycl {
SYCL_EXTERNAL inline __SYCL_ALWAYS_INLINE int twice(int x) { return 2 * x; }
} // namespace library::sycl

namespace {

namespace oneapi = sycl::ext::oneapi;
using testing::Each;

static_assert(__LIBSYCL_MAJOR_VERSION >= 6 && __SYCL_COMPILER_VERSION >= 20240823);

TEST(Clients, ListAspectsAndBackEndsByName) {
  const std::map<sycl::aspect, std::string> names = {
#define __SYCL_ASPECT(name, number) {sycl::aspect::name, #name},
#define __SYCL_ASPECT_DEPRECATED(name, number, advice) __SYCL_ASPECT(name, number)
#define __SYCL_ASPECT_DEPRECATED_ALIAS(name, number, advice)
#include <sycl/info/aspects.def>
#include <sycl/info/aspects_deprecated.def>
  };
  EXPECT_EQ(names.at(sycl::aspect::ext_intel_matrix), "ext_intel_matrix");
  EXPECT_EQ(names.at(sycl::aspect::host), "host");
  EXPECT_EQ(testing::PrintToString(sycl::backend::ext_oneapi_cuda), "ext_oneapi_cuda");
  EXPECT_EQ(sycl::device::get_devices(), sycl::device::get_devices());
}

DEVICE_TEST(Clients, UseUntypedMemoryAndEmptyCommands) {
  void *remote = sycl::malloc_device(64, queue);
  void *staging = sycl::aligned_alloc_host(4096, 64, queue);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(staging) % 4096, 0U);
  EXPECT_EQ(get_pointer_type(static_cast<char *>(remote) + 63, queue.get_context()),
            sycl::usm::alloc::device);
  EXPECT_EQ(get_pointer_type(staging, queue.get_context()), sycl::usm::alloc::host);

  int *untouched = shared<int>();
  queue.submit([](sycl::handler &) {});
  queue.parallel_for(sycl::nd_range<1>(0, 32), [=](sycl::nd_item<1>) { *untouched = 1; });
  EXPECT_THAT(read(untouched, 1), Each(0));
  sycl::free(remote, queue);
  sycl::free(staging, queue);
}

[[gnu::noinline]] int place_in_sub_group() {
  return oneapi::this_work_item::get_nd_item<1>().get_local_id(0) %
         oneapi::this_work_item::get_sub_group().get_max_local_range()[0];
}

void shade_surface(sycl::queue &queue, int *total) {
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    int &bonus = *oneapi::group_local_memory<int>(item.get_group(), 100);
    sycl::atomic_ref<int, sycl::memory_order::seq_cst, sycl::memory_scope::device,
                     sycl::access::address_space::ext_intel_global_device_space>(*total) +=
        library::sycl::twice(place_in_sub_group()) + bonus;
  });
}

DEVICE_TEST(Clients, FindKernelsByTheirEnclosingFunctions) {
  std::vector<sycl::kernel_id> ids = sycl::get_kernel_ids();
  const auto is_other = [](const sycl::kernel_id &id) {
    return std::strstr(id.get_name(), "shade_surface") == nullptr;
  };
  ids.erase(std::remove_if(ids.begin(), ids.end(), is_other), ids.end());
  ASSERT_EQ(ids.size(), 1U);
  const auto input =
      sycl::get_kernel_bundle<sycl::bundle_state::input>(queue.get_context(), {device}, ids);
  EXPECT_TRUE(sycl::build(input).has_kernel(ids.front()));

  int *total = shared<int>();
  shade_surface(queue, total);
  EXPECT_THAT(read(total, 1), Each(2 * 31 * 32 + 6400));
}

TEST(Clients, TakeDoublesApart) {
  const sycl::int2 words = sycl::vec<double, 1>(1.0).as<sycl::int2>();
  EXPECT_EQ(sycl::ctz(words.y()), 20);
  const double whole = words.as<sycl::vec<double, 1>>();
  EXPECT_EQ(whole, 1.0);
}

} // namespace
