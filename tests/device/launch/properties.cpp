#include "runtime/checks.hpp"
#include "support.hpp"

#include <sycl/ext/intel/experimental/grf_size_properties.hpp>

namespace {

using namespace sycl::ext::oneapi::experimental;
namespace intel = sycl::ext::intel::experimental;
using testing::Each;

TEST(Properties, ListsHoldBothKindsInAnyOrder) {
  constexpr properties list{work_group_size<2, 3>, work_group_scratch_size(7), sub_group_size<8>};
  properties other{sub_group_size<8>, work_group_size<2, 3>, work_group_scratch_size(9)};
  using List = decltype(other);
  static_assert(std::is_same_v<decltype(list), const List>);
  static_assert(std::is_trivially_copyable_v<List> && sizeof(List) == sizeof(std::size_t));
  static_assert(std::is_same_v<decltype(properties{other}), List>);
  static_assert(std::is_same_v<decltype(properties{}), empty_properties_t>);

  static_assert(List::has_property<sub_group_size_key>() && !List::has_property<device_has_key>());
  static_assert(List::get_property<work_group_size_key>()[1] == 3);
  static_assert(List::get_property<sub_group_size_key>().value == 8);
  static_assert(list.get_property<work_group_scratch_size>().size == 7);
  static_assert(device_has<sycl::aspect::cpu, sycl::aspect::fp64>.value[1] == sycl::aspect::fp64);
  static_assert(work_group_size<2> == work_group_size<2> &&
                work_group_size<2> != work_group_size<2, 1>);

  static_assert(!std::is_default_constructible_v<List>);
  EXPECT_EQ(other.get_property<work_group_scratch_size>().size, 9U);
  other = List(work_group_scratch_size(11));
  EXPECT_EQ(other.get_property<work_group_scratch_size>().size, 11U);

  static_assert(is_property_list_v<List> && !is_property_list_v<int>);
  static_assert(is_property_key_v<sub_group_size_key> && is_property_key_v<intel::cache_config>);
  static_assert(is_property_value_v<decltype(use_root_sync)> && !is_property_value_v<List>);
  static_assert(is_property_value_of_v<decltype(host_access_read), device_global<int>>);
  static_assert(!is_property_key_of_v<sub_group_size_key, device_global<int>>);
}

struct WidthOfSixteen {
  void operator()(sycl::nd_item<2> item) const {
    widths[item.get_global_linear_id()] = item.get_sub_group().get_max_local_range()[0];
  }
  auto get(properties_tag) const { return properties{sub_group_size<16>}; }

  unsigned *widths;
};

DEVICE_TEST(KernelProperties, ArgumentsCombineWithThoseOfTheFunctionObject) {
  auto *widths = shared<unsigned>(64);
  const properties given{work_group_size<2, 16>, work_group_size_hint<2, 16>, intel::grf_size<128>,
                         intel::cache_config(intel::large_slm)};
  const auto launch = [&](sycl::range<2> group) {
    queue.parallel_for(sycl::nd_range<2>({4, 16}, group), sycl::event(), given,
                       WidthOfSixteen{widths});
  };
  if (device.is_gpu()) {
    EXPECT_SYCL_ERROR(kernel_not_supported, "sub-groups of 16", launch({2, 16}));
    return;
  }
  launch({2, 16});
  EXPECT_THAT(read(widths, 64), Each(16));
  EXPECT_SYCL_ERROR(nd_range, "requires work-group size {2, 16}", launch({4, 8}));
}

struct SumInGroupsOfEight {
  template <typename Item, typename Sum> void operator()(Item, Sum &sum) const { sum += 1; }
  auto get(properties_tag) { return properties{work_group_size<8>}; }
};

DEVICE_TEST(KernelProperties, ApplyToReductions) {
  int *sum = shared<int>();
  const auto over = [&](auto space) {
    queue.parallel_for(space, properties{sub_group_size<32>}, sycl::reduction(sum, std::plus<>()),
                       SumInGroupsOfEight());
  };
  over(sycl::nd_range<1>(64, 8));
  over(sycl::range<1>(100));
  EXPECT_THAT(read(sum, 1), Each(164));
  EXPECT_SYCL_ERROR(nd_range, "requires work-group size 8", over(sycl::nd_range<1>(64, 16)));
}

DEVICE_TEST(KernelProperties, GiveAHierarchicalKernelItsGroupSize) {
  auto *sizes = shared<std::size_t>(3);
  queue.submit([&](sycl::handler &commands) {
    commands.parallel_for_work_group(
        sycl::range(3), properties{work_group_size<4>},
        [=](sycl::group<1> group) { sizes[group.get_group_id(0)] = group.get_local_range(0); });
  });
  EXPECT_THAT(read(sizes, 3), Each(4));
}

DEVICE_TEST(KernelProperties, LimitTheWorkGroup) {
  const auto launch = [&](sycl::range<2> group) {
    queue.parallel_for(sycl::nd_range<2>({8, 8}, group),
                       properties{max_work_group_size<4, 8>, max_linear_work_group_size<16>},
                       [](sycl::nd_item<2>) {});
  };
  launch({2, 8});
  EXPECT_SYCL_ERROR(nd_range, "max_work_group_size of {4, 8}", launch({8, 1}));
  EXPECT_SYCL_ERROR(nd_range, "max_linear_work_group_size of 16", launch({4, 8}));
}

DEVICE_TEST(KernelProperties, RequireAspects) {
  class OnlyCpu;
  int *runs = shared<int>();
  const auto launch = [&] {
    queue.single_task<OnlyCpu>(properties{device_has<sycl::aspect::fp64, sycl::aspect::cpu>},
                               [=] { ++*runs; });
  };
  if (device.is_cpu())
    launch();
  else
    EXPECT_SYCL_ERROR(kernel_not_supported, "aspect::cpu", launch());
  EXPECT_THAT(read(runs, 1), Each(device.is_cpu()));
  EXPECT_EQ(sycl::is_compatible<OnlyCpu>(device), device.is_cpu());
}

DEVICE_TEST(ScratchMemory, LiesApartFromLocalAccessors) {
  constexpr int size = 64;
  int *sums = shared<int>(2 * size);
  const auto launch = [&](std::size_t bytes) {
    queue.submit([&](sycl::handler &commands) {
      const sycl::local_accessor<int> other(size + 1, commands);
      commands.parallel_for(sycl::nd_range<1>(2 * size, size),
                            properties{work_group_scratch_size(bytes)}, [=](sycl::nd_item<1> item) {
                              const int own = item.get_local_id(0);
                              static_cast<int *>(get_work_group_scratch_memory())[own] = own;
                              other[own] = 1000 + own;
                              sycl::group_barrier(item.get_group());
                              sums[item.get_global_id(0)] =
                                  other[own] + static_cast<int *>(
                                                   get_work_group_scratch_memory())[size - 1 - own];
                            });
    });
  };
  launch(size * sizeof(int));
  EXPECT_THAT(read(sums, 2 * size), Each(1000 + size - 1));
  EXPECT_SYCL_ERROR(memory_allocation, "bytes of local memory", launch(SIZE_MAX));
}

DEVICE_TEST(ScratchMemory, NeedsItsSize) {
  EXPECT_SYCL_ERROR(memory_allocation, "work_group_scratch_size",
                    queue.parallel_for(sycl::nd_range<1>(1, 1), [](sycl::nd_item<1>) {
                      *static_cast<int *>(get_work_group_scratch_memory()) = 1;
                    }));
}

} // namespace
