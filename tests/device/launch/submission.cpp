#include "runtime/checks.hpp"
#include "support.hpp"

namespace {

namespace ex = sycl::ext::oneapi::experimental;
using testing::Each;
using testing::ElementsAre;

DEVICE_TEST(EnqueueFunctions, LaunchWithAConfiguration) {
  int *out = shared<int>(9);
  const ex::launch_config with_scratch(sycl::nd_range<1>(8, 8),
                                       ex::properties{ex::work_group_scratch_size(32)});
  ex::submit(queue, ex::properties{}, [&](sycl::handler &commands) {
    const ex::work_group_memory<int> base(commands);
    ex::nd_launch(commands, with_scratch, [=](sycl::nd_item<1> item) {
      int *scratch = static_cast<int *>(ex::get_work_group_scratch_memory());
      const int own = item.get_local_id(0);
      scratch[own] = own;
      if (own == 0)
        base = 10;
      sycl::group_barrier(item.get_group());
      out[own] = base + scratch[7 - own];
    });
  });
  ex::parallel_for(
      queue, ex::launch_config(sycl::range(8)), [=](sycl::id<1> i, auto &sum) { sum += out[i]; },
      sycl::reduction(out + 8, std::plus<>()));
  EXPECT_THAT(read(out, 9), ElementsAre(17, 16, 15, 14, 13, 12, 11, 10, 108));
}

DEVICE_TEST(KernelObject, OfAFunctionObjectNeedsThatObject) {
  int *out = shared<int>();
  const sycl::kernel object =
      sycl::get_kernel_bundle<class Store, sycl::bundle_state::executable>(queue.get_context())
          .get_kernel<class Store>();
  queue.submit([&](sycl::handler &commands) {
    commands.parallel_for<class Store>(object, sycl::range(1), [=](sycl::id<1>) { *out = 3; });
  });
  EXPECT_THAT(read(out, 1), Each(3));
  EXPECT_SYCL_ERROR(invalid, "not a native one", ex::single_task(queue, object, out));
  EXPECT_SYCL_ERROR(invalid, "not a native one",
                    ex::nd_launch(queue, sycl::nd_range<1>(1, 1), object, out));
}

DEVICE_TEST(Queue, HasOnePriority) {
  using namespace sycl::ext::oneapi::property::queue;
  int *out = shared<int>(2);
  sycl::queue(device, priority_high()).fill(out, 1, 1).wait();
  sycl::queue(device, priority_low()).fill(out + 1, 2, 1).wait();
  EXPECT_THAT(read(out, 2), ElementsAre(1, 2));
  EXPECT_SYCL_ERROR(invalid, "only one of", sycl::queue(device, {priority_low(), priority_high()}));
}

DEVICE_TEST(Queue, IsTimedAtATag) {
  using namespace sycl::info::event_profiling;
  const sycl::event before = ex::submit_profiling_tag(queue);
  scythe::test::Gate gate(queue);
  const sycl::event after = ex::submit_profiling_tag(queue);
  const std::uint64_t start = before.get_profiling_info<command_end>();
  EXPECT_FALSE(scythe::test::is_complete(after));
  gate.open();
  EXPECT_GT(after.get_profiling_info<command_start>(), start);
}

DEVICE_TEST(Queue, InOrderKnowsItsLastEventAndTakesAnother) {
  EXPECT_FALSE(queue.ext_oneapi_get_last_event());
  sycl::queue other(device);
  scythe::test::Gate gate(other);
  queue.ext_oneapi_set_external_event(gate.event());
  int *out = shared<int>();
  const sycl::event last = queue.fill(out, 1, 1);
  EXPECT_EQ(queue.ext_oneapi_get_last_event(), last);
  EXPECT_FALSE(scythe::test::is_complete(last));
  gate.open();
  queue.ext_oneapi_get_last_event()->wait();
  EXPECT_EQ(*out, 1);
  EXPECT_SYCL_ERROR(invalid, "in_order", other.ext_oneapi_get_last_event());
}

template <typename Visit> void for_each_in(sycl::range<3> size, sycl::id<3> offset, Visit visit) {
  for (std::size_t i = 0; i < size.size(); ++i)
    visit(offset + sycl::id<3>(i / size[2] / size[1], i / size[2] % size[1], i % size[2]));
}

/// Every way in which a window can have gaps, or none.
template <typename T> void check_windows(sycl::queue &queue, T pattern) {
  const sycl::range<3> extent(5, 4, 7);
  const sycl::range<3> sizes[] = {{3, 3, 5}, {3, 4, 5}, {3, 3, 7}, {3, 1, 5}, {1, 3, 5}, {3, 4, 7}};
  const auto index_of = [](sycl::id<3> at) { return (at[0] * 4 + at[1]) * 7 + at[2]; };
  for (const sycl::range<3> &from : sizes) {
    for (const sycl::range<3> &to : sizes) {
      if (to.size() < from.size())
        continue;
      std::vector<T> model(extent.size());
      std::iota(model.begin(), model.end(), T{1});
      sycl::buffer<T, 3> source(std::as_const(model).data(), extent);
      sycl::buffer<T, 3> target(extent);
      const sycl::accessor in(source, from, sycl::id<3>(extent - from), sycl::read_only);
      const sycl::accessor out(target, to, sycl::id<3>(extent - to));
      std::vector<T> taken(from.size());
      queue.copy(in, taken.data());
      queue.fill(sycl::accessor(target), T{0});
      queue.fill(out, pattern);
      queue.copy(in, out).wait();

      std::vector<T> elements, expected(extent.size());
      for_each_in(from, extent - from, [&](auto at) { elements.push_back(model[index_of(at)]); });
      EXPECT_EQ(taken, elements);
      elements.resize(to.size(), pattern);
      auto next = elements.begin();
      for_each_in(to, extent - to, [&](auto at) { expected[index_of(at)] = *next++; });
      EXPECT_EQ(scythe::test::contents(target), expected);
    }
  }
}

DEVICE_TEST(Rows, OfWindowsAreCopiedAndFilled) {
  check_windows<std::uint16_t>(queue, 0x1234);
  check_windows<std::uint64_t>(queue, 0x123456789);
}

DEVICE_TEST(Rows, AreSharedAmongThreads) {
  constexpr std::size_t width = 333, height = 1001;
  int *spread = shared<int>((width + 2) * height);
  int *dense = shared<int>((width + 1) * height);
  queue.ext_oneapi_fill2d(spread, width + 2, 0x01020304, width, height);
  queue.ext_oneapi_copy2d(spread, width + 2, dense, width + 1, width + 1, height).wait();
  for (std::size_t i = 0; i < (width + 1) * height; ++i)
    ASSERT_EQ(dense[i], i % (width + 1) < width ? 0x01020304 : 0) << i;
}

} // namespace
