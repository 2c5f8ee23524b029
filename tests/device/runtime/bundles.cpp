// Kernel bundles, specialization constants, streams and the host's extensions.
#include "checks.hpp"
#include "support.hpp"

#include <unordered_set>

namespace {

using sycl::bundle_state;
using testing::ElementsAre;
namespace experimental = sycl::ext::oneapi::experimental;

struct Pair {
  char small;
  double large;
};

constexpr sycl::specialization_id<int> count(3);
constexpr sycl::specialization_id<int> unread(0);
constexpr sycl::specialization_id<Pair> pair(Pair{1, 0.5});

class ReadsConstants;
class NeverLaunched;

DEVICE_TEST(SpecializationConstant, ComesFromTheHandlerABundleOrItsDefault) {
  double *sum = shared<double>();
  const auto run = [&](const std::function<void(sycl::handler &)> &configure) {
    queue.submit([&](sycl::handler &commands) {
      commands.parallel_for<ReadsConstants>(1, [=](sycl::item<1>, sycl::kernel_handler constants) {
        const Pair both = constants.get_specialization_constant<pair>();
        *sum = constants.get_specialization_constant<count>() + both.small + both.large;
      });
      configure(commands);
    });
    return read(sum, 1)[0];
  };
  EXPECT_EQ(run([](sycl::handler &) {}), 4.5);
  EXPECT_EQ(run([](sycl::handler &commands) {
              commands.set_specialization_constant<count>(7);
              commands.set_specialization_constant<pair>({20, 0.25});
              commands.set_specialization_constant<count>(100);
              EXPECT_EQ(commands.get_specialization_constant<count>(), 100);
            }),
            120.25);

  auto input = sycl::get_kernel_bundle<ReadsConstants, bundle_state::input>(queue.get_context());
  input.set_specialization_constant<count>(50);
  const auto built = sycl::link(sycl::compile(input));
  input.set_specialization_constant<count>(60);
  EXPECT_TRUE(built.contains_specialization_constants());
  EXPECT_TRUE(built.has_specialization_constant<pair>());
  EXPECT_FALSE(built.has_specialization_constant<unread>());
  EXPECT_EQ(std::unordered_set(built.begin(), built.end()).size(), built.get_kernel_ids().size());
  EXPECT_EQ(run([&](sycl::handler &commands) { commands.use_kernel_bundle(built); }), 51.5);
  EXPECT_SYCL_ERROR(invalid, "uses a kernel bundle", run([&](sycl::handler &commands) {
                      commands.use_kernel_bundle(built);
                      commands.set_specialization_constant<count>(1);
                    }));
}

template <int N> constexpr sycl::specialization_id<int> numbered(0);

DEVICE_TEST(SpecializationConstant, InstancesOfATemplateAreDistinct) {
  int *values = shared<int>(2);
  queue.submit([&](sycl::handler &commands) {
    commands.set_specialization_constant<numbered<0>>(10);
    commands.set_specialization_constant<numbered<1>>(11);
    commands.single_task([=](sycl::kernel_handler constants) {
      values[0] = constants.get_specialization_constant<numbered<0>>();
      values[1] = constants.get_specialization_constant<numbered<1>>();
    });
  });
  EXPECT_THAT(read(values, 2), testing::ElementsAre(10, 11));
}

DEVICE_TEST(KernelBundle, ABoundOneMustHoldTheKernel) {
  using Bundle = sycl::kernel_bundle<sycl::bundle_state::executable>;
  EXPECT_TRUE(sycl::join(std::vector<Bundle>()).empty());
  const Bundle empty = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      queue.get_context(), std::vector<sycl::kernel_id>());
  EXPECT_SYCL_ERROR(kernel_not_supported, "not in the bundle",
                    queue.submit([&](sycl::handler &commands) {
                      commands.use_kernel_bundle(empty);
                      commands.single_task([] {});
                    }));
}

DEVICE_TEST(KernelBundle, DescribesAKernelThatWasNeverLaunched) {
  [[maybe_unused]] const auto launch = [this] {
    queue.parallel_for<NeverLaunched>(
        sycl::nd_range<2>({2, 32}, {2, 32}),
        [](sycl::nd_item<2>)
            [[sycl::reqd_work_group_size(2, 32)]] [[sycl::reqd_sub_group_size(32)]] {});
  };
  namespace query = sycl::info::kernel_device_specific;
  const sycl::kernel_id id = sycl::get_kernel_id<NeverLaunched>();
  EXPECT_THAT(id.get_name(), testing::EndsWith("NeverLaunched"));
  EXPECT_THAT(sycl::get_kernel_ids(), testing::Contains(id));

  const auto bundle =
      sycl::get_kernel_bundle<bundle_state::executable>(queue.get_context(), {device}, {id});
  const sycl::kernel kernel = bundle.get_kernel<NeverLaunched>();
  EXPECT_EQ(kernel.get_info<query::compile_work_group_size>(device), sycl::range(2, 32, 1));
  EXPECT_EQ(kernel.get_info<query::compile_sub_group_size>(device), 32U);
  EXPECT_GE(kernel.get_info<query::work_group_size>(device), 64U);
  EXPECT_TRUE(bundle.begin()->has_kernel(id, device));
  EXPECT_EQ(sycl::join(std::vector{bundle, bundle}).get_kernel_ids().size(), 1U);

  EXPECT_SYCL_ERROR(invalid, "not in this bundle", bundle.get_kernel<ReadsConstants>());
  EXPECT_SYCL_ERROR(runtime, "no kernel is named 'int'", sycl::get_kernel_id<int>());
}

DEVICE_TEST(Stream, PrintsEachWorkItemWholeAndStopsAtItsSize) {
  const auto print = [&](std::size_t size) {
    testing::internal::CaptureStdout();
    queue
        .submit([&](sycl::handler &commands) {
          const sycl::stream out(size, 80, commands);
          commands.parallel_for(2, [=](sycl::id<1> i) {
            out << "the work-item " << i << ": " << -12 << ' ' << sycl::float2(1.5F, i[0]);
            out << ' ' << sycl::hex << sycl::showbase << 255U << sycl::setprecision(3)
                << sycl::setw(5) << 3.14159 << ' ' << true << sycl::endl;
          });
        })
        .wait();
    return testing::internal::GetCapturedStdout();
  };
  EXPECT_EQ(print(1024), "the work-item {0}: -12 {1.5, 0} 0xff 3.14 true\n"
                         "the work-item {1}: -12 {1.5, 1} 0xff 3.14 true\n");
  EXPECT_EQ(print(8), "the work");
}

DEVICE_TEST(Rows, CopiesAndFillsSkipThePadding) {
  short *rows = shared<short>(8);
  short *dense = shared<short>(4);
  queue.ext_oneapi_fill2d(rows, 4, short{7}, 3, 2);
  queue.ext_oneapi_memset2d(rows + 1, 8, 1, 2, 2);
  queue.ext_oneapi_copy2d(rows + 1, 4, dense, 2, 2, 2);
  queue.ext_oneapi_memcpy2d(nullptr, 4, nullptr, 4, 0, 9);
  EXPECT_THAT(read(rows, 8), ElementsAre(7, 257, 7, 0, 7, 257, 7, 0));
  EXPECT_THAT(read(dense, 4), ElementsAre(257, 7, 257, 7));
  EXPECT_SYCL_ERROR(invalid, "pitch of 2, less than its width of 3",
                    queue.ext_oneapi_memcpy2d(rows, 2, dense, 4, 3, 1));
  EXPECT_SYCL_ERROR(invalid, "no memory could hold",
                    queue.ext_oneapi_memset2d(rows, 8, 0, 1, SIZE_MAX));
}

DEVICE_TEST(EnqueueFunctions, TakeAQueueOrAHandler) {
  int *values = shared<int>(2);
  experimental::fill(queue, values, 5, 2);
  experimental::barrier(queue);
  experimental::submit(queue, [&](sycl::handler &commands) {
    experimental::nd_launch(commands, sycl::nd_range<1>(2, 2), [=](sycl::nd_item<1> item) {
      values[item.get_local_id()] += item.get_local_id(0);
    });
  });
  EXPECT_THAT(read(values, 2), ElementsAre(5, 6));
}

DEVICE_TEST(Device, TakesManyWorkGroups) {
  EXPECT_GE(device.get_info<experimental::info::device::max_work_groups<3>>()[2], 1U << 30);
}

} // namespace
