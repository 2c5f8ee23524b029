// What SYCL 1.2.1 programs write, through the header and the namespace that they use.
#include <CL/sycl.hpp>

#include "runtime/checks.hpp"
#include "support.hpp"

namespace {

namespace old = cl::sycl;
using old::access::address_space;
using old::access::fence_space;
using old::access::mode;
using old::access::target;
using testing::Each;
using testing::ElementsAre;

class OnlyThis : public old::device_selector {
public:
  explicit OnlyThis(const old::device &wanted) : wanted_(wanted) {}
  int operator()(const old::device &candidate) const override {
    return candidate == wanted_ ? 1 : -1;
  }

private:
  old::device wanted_;
};

DEVICE_TEST(OldSpellings, SelectorsAreClassesAndNothingIsTheHost) {
  const OnlyThis selector(device);
  const old::device_selector &base = selector;
  EXPECT_EQ(old::queue(base).get_device(), device);
  EXPECT_EQ(base.select_device(), device);
  EXPECT_EQ(old::platform(base), device.get_platform());
  EXPECT_EQ(old::device(old::default_selector{}), old::device());
  EXPECT_EQ((device.is_gpu() ? old::device(old::gpu_selector{}) : old::device(old::cpu_selector{}))
                .is_gpu(),
            device.is_gpu());

  EXPECT_FALSE(device.is_host() || queue.is_host() || queue.get_context().is_host() ||
               device.get_platform().is_host() || old::event().is_host());
  EXPECT_TRUE(old::device::get_devices(old::info::device_type::host).empty());
  EXPECT_TRUE(device.has_extension("cl_khr_fp64"));
}

DEVICE_TEST(OldSpellings, AccessorsNameTheirTargets) {
  std::vector<int> values(64);
  std::iota(values.begin(), values.end(), 0);
  old::buffer<int, 1> in(values.data(), old::range<1>(64));
  old::buffer<int, 1> out{old::range<1>(64)};
  int zeros[2] = {};
  old::buffer<int, 1> totals(zeros, old::range<1>(2));
  EXPECT_EQ(in.get_count(), 64U);
  EXPECT_EQ(in.get_size(), 64 * sizeof(int));

  queue.submit([&](old::handler &commands) {
    const auto source = in.get_access<mode::read, target::constant_buffer>(commands);
    const auto result = out.get_access<mode::discard_write, target::global_buffer>(commands);
    const auto counter = totals.get_access<mode::atomic>(commands);
    const auto plain = totals.get_access<mode::read_write>(commands);
    const old::accessor<int, 1, mode::read_write, target::local> tile(old::range<1>(64), commands);
    commands.parallel_for<class mirror>(old::nd_range<1>(64, 64), [=](old::nd_item<1> item) {
      const std::size_t i = item.get_local_id(0);
      const old::local_ptr<int> local = tile.get_pointer();
      local[i] = source.get_pointer()[i];
      item.mem_fence(fence_space::local_space);
      item.barrier(fence_space::local_space);
      const int opposite = local[tile.get_count() - 1 - i];
      item.barrier();
      const old::global_ptr<int> global = result.get_pointer();
      global[i] = opposite + source[i];

      counter[0].fetch_add(1);
      old::atomic<int> largest(old::make_ptr<int, address_space::global_space>(&plain[1]));
      old::atomic_fetch_max(largest, opposite, old::memory_order::relaxed);
    });
  });

  const old::accessor<int, 1, mode::read, target::host_buffer> view = out.get_access<mode::read>();
  EXPECT_THAT(std::vector(view.get_pointer(), view.get_pointer() + view.get_count()), Each(63));
  EXPECT_THAT(scythe::test::contents(totals), ElementsAre(64, 63));
}

DEVICE_TEST(OldSpellings, SubGroupsLoadStoreAndShuffle) {
  int *values = shared<int>(64);
  std::iota(values, values + 64, 0);
  queue.parallel_for(old::nd_range<1>(32, 32),
                     [=](old::nd_item<1> item) [[intel::reqd_sub_group_size(32)]] {
                       const old::ext::oneapi::sub_group lanes = item.get_sub_group();
                       const old::global_ptr<int> global(values);
                       const old::int2 pair = lanes.load<2>(global);
                       const int neighbour = lanes.shuffle_xor(lanes.load(values), 1);
                       lanes.barrier();
                       lanes.store<2>(global, old::int2(neighbour, lanes.shuffle(pair.y(), 3)));
                     });
  const std::vector<int> results = read(values, 64);
  for (int i = 0; i < 64; ++i)
    EXPECT_EQ(results[i], i < 32 ? i ^ 1 : 35);
}

} // namespace
