#include "runtime/checks.hpp"
#include "support.hpp"

namespace {

namespace info = sycl::info;
using Domain = info::partition_affinity_domain;
using Devices = std::vector<sycl::device>;
using testing::Each;
using testing::ElementsAre;

// Enough to divide twice, on any machine.
[[maybe_unused]] const int threads_are_set = setenv("SCYTHE_THREADS", "5", 1);

constexpr auto equally = info::partition_property::partition_equally;
constexpr auto by_counts = info::partition_property::partition_by_counts;
constexpr auto by_domain = info::partition_property::partition_by_affinity_domain;

bool can_be_divided(const sycl::device &device) {
  return device.get_backend() == sycl::backend::ext_oneapi_native_cpu;
}

std::vector<unsigned> units_of(const Devices &parts) {
  std::vector<unsigned> units;
  for (const sycl::device &part : parts)
    units.push_back(part.get_info<info::device::max_compute_units>());
  return units;
}

DEVICE_TEST(SubDevices, KnowWhereTheyCameFrom) {
  if (!can_be_divided(device)) {
    EXPECT_EQ(device.get_info<info::device::partition_max_sub_devices>(), 0U);
    EXPECT_SYCL_ERROR(feature_not_supported, "cannot be partitioned",
                      device.create_sub_devices<equally>(1));
    return;
  }
  EXPECT_THAT(units_of(device.create_sub_devices<equally>(2)), ElementsAre(2, 2));
  const Devices parts = device.create_sub_devices<by_counts>({3, 0, 1});
  ASSERT_THAT(units_of(parts), ElementsAre(3, 1));
  EXPECT_EQ(parts, device.create_sub_devices<by_counts>({3, 1}));
  EXPECT_EQ(parts[1].get_info<info::device::parent_device>(), device);
  EXPECT_EQ(parts[1].get_info<info::device::partition_type_property>(), by_counts);
  EXPECT_TRUE(parts[1].get_info<info::device::partition_properties>().empty());

  const Devices grandchildren = parts[0].create_sub_devices<equally>(1);
  ASSERT_THAT(units_of(grandchildren), ElementsAre(1, 1, 1));
  EXPECT_EQ(grandchildren[2].get_info<info::device::parent_device>(), parts[0]);
  EXPECT_EQ(grandchildren[2].get_platform(), device.get_platform());

  EXPECT_SYCL_ERROR(invalid, "ask for 1 to 5", device.create_sub_devices<equally>(0));
  EXPECT_SYCL_ERROR(invalid, "ask for 1 to 5", device.create_sub_devices<equally>(6));
  EXPECT_SYCL_ERROR(invalid, "add up", device.create_sub_devices<by_counts>({2, SIZE_MAX}));
  EXPECT_SYCL_ERROR(feature_not_supported, "one compute unit",
                    parts[1].create_sub_devices<equally>(1));
}

DEVICE_TEST(SubDevices, DivideAlongEachListedDomain) {
  const auto domains = device.get_info<info::device::partition_affinity_domains>();
  for (const Domain domain : domains) {
    const Devices parts = device.create_sub_devices<by_domain>(domain);
    const std::vector<unsigned> units = units_of(parts);
    EXPECT_GE(parts.size(), 2U);
    EXPECT_EQ(std::accumulate(units.begin(), units.end(), 0U), 5U);
    EXPECT_EQ(parts[0].get_info<info::device::partition_type_affinity_domain>(),
              domain == Domain::next_partitionable ? domains.front() : domain);
  }
  EXPECT_SYCL_ERROR(feature_not_supported, "",
                    device.create_sub_devices<by_domain>(Domain::not_applicable));
}

DEVICE_TEST(SubDevices, BelongToTheContextsOfTheirAncestors) {
  if (!can_be_divided(device))
    return;
  const Devices parts = device.create_sub_devices<equally>(2);
  const sycl::device grandchild = parts[0].create_sub_devices<equally>(1)[0];
  const sycl::context context(parts[0]);
  EXPECT_EQ(sycl::queue(context, grandchild).get_device(), grandchild);
  EXPECT_SYCL_ERROR(invalid, "context", sycl::queue(context, parts[1]));
  EXPECT_SYCL_ERROR(invalid, "context", sycl::queue(context, device));

  void *memory = sycl::malloc_device(8, grandchild, context);
  EXPECT_EQ(sycl::get_pointer_device(memory, context), grandchild);
  sycl::free(memory, context);
  EXPECT_THAT(
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(context, {grandchild}).get_devices(),
      ElementsAre(grandchild));
}

DEVICE_TEST(SubDevices, TakeTurnsOnOneBuffer) {
  if (!can_be_divided(device))
    return;
  std::vector<sycl::queue> queues{queue};
  for (const sycl::device &part : device.create_sub_devices<by_counts>({1, 1, 3}))
    for (int twice = 0; twice < 2; ++twice)
      queues.emplace_back(part);

  std::vector<unsigned> values(4096);
  unsigned expected = 0;
  sycl::buffer buffer(values);
  for (unsigned turn = 0; turn < 100; ++turn) {
    queues[turn * 3 % queues.size()].submit([&](sycl::handler &commands) {
      const sycl::accessor data(buffer, commands);
      commands.parallel_for(values.size(), [=](sycl::id<1> i) { data[i] = data[i] * 3 + turn; });
    });
    expected = expected * 3 + turn;
  }
  EXPECT_THAT(scythe::test::contents(buffer), Each(expected));
}

DEVICE_TEST(PeerAccess, IsEnabledOnceAndDisabledOnce) {
  Devices peers = sycl::device::get_devices();
  if (can_be_divided(device))
    peers.push_back(device.create_sub_devices<equally>(1).front());
  EXPECT_TRUE(device.ext_oneapi_can_access_peer(device));
  for (const sycl::device &peer : peers) {
    if (peer == device)
      continue;
    if (!device.ext_oneapi_can_access_peer(peer)) {
      EXPECT_SYCL_ERROR(invalid, "cannot reach", device.ext_oneapi_enable_peer_access(peer));
      continue;
    }
    EXPECT_EQ(peer.get_platform(), device.get_platform());
    device.ext_oneapi_enable_peer_access(peer);
    EXPECT_SYCL_ERROR(invalid, "already", device.ext_oneapi_enable_peer_access(peer));
    device.ext_oneapi_disable_peer_access(peer);
    EXPECT_SYCL_ERROR(invalid, "not enabled", device.ext_oneapi_disable_peer_access(peer));
  }
}

} // namespace
