// The device manager, streams, events and graphs.
#include "current.hpp"

#include <dpct/dpct.hpp>
#include <syclcompat.hpp>

#include <future>

using testing::HasSubstr;

// Programs reopen the faces and specialise their templates.
struct Pair {};
namespace dpct {
template <> struct DataType<Pair> {
  using T2 = long;
};
} // namespace dpct
static_assert(std::is_same_v<dpct::DataType<Pair>::T2, long>);

TEST(Dim3, SizeDoesNotOverflow) {
  EXPECT_EQ(syclcompat::dim3(65536, 65536, 2).size(), std::size_t{1} << 33);
  EXPECT_EQ(dpct::dim3(65536, 65536, 2).size(), std::size_t{1} << 33);
}

TEST(Dim3, XIsTheLastDimension) {
  EXPECT_EQ(dpct::dim3(2, 3) * sycl::range<3>(1, 1, 64), sycl::range<3>(1, 3, 128));
  EXPECT_EQ(syclcompat::dim3(sycl::range<2>(3, 2)).x, 2U);
  EXPECT_EQ(sycl::range<2>(syclcompat::dim3(2, 3)), sycl::range<2>(3, 2));
  EXPECT_THROW(sycl::range<1> line = syclcompat::dim3(2, 3); (void)line, std::invalid_argument);
}

TEST(Manager, RefusesBadIds) {
  const unsigned before = dpct::get_current_device_id();
  EXPECT_REFUSED(dpct::select_device(dpct::device_count()), "invalid device id");
  EXPECT_REFUSED(syclcompat::get_device(-1), "invalid device id -1");
  EXPECT_REFUSED(dpct::push_device_for_curr_thread(1000), "the ids run from 0 to");
  EXPECT_EQ(DPCT_CHECK_ERROR(dpct::select_device(1000)), dpct::default_error);
  EXPECT_EQ(dpct::get_current_device_id(), before);
}

COMPAT_TEST(Manager, EachThreadHasItsOwnDevice) {
  const unsigned own = dpct::get_current_device_id();
  std::thread([] {
    EXPECT_EQ(dpct::get_current_device_id(), 0U);
    EXPECT_REFUSED(dpct::pop_device_for_curr_thread(), "no device to pop");
    const unsigned last = dpct::device_count() - 1;
    dpct::dev_mgr::instance().select_device(last);
    dpct::push_device_for_curr_thread(0);
    EXPECT_EQ(dpct::pop_device_for_curr_thread(), 0U);
    EXPECT_EQ(syclcompat::get_current_device_id(), last);
  }).join();
  EXPECT_EQ(dpct::get_current_device_id(), own);
  EXPECT_EQ(dpct::get_current_device(), device);
}

COMPAT_TEST(Manager, TheFacesShareTheirQueue) {
  EXPECT_EQ(syclcompat::get_default_queue(), dpct::get_default_queue());
  EXPECT_EQ(dpct::get_default_context(), queue.get_context());
  EXPECT_TRUE(dpct::get_default_queue().is_in_order());
  EXPECT_FALSE(dpct::get_out_of_order_queue().is_in_order());
  for (const std::uintptr_t handle : {0, 1, 2})
    EXPECT_EQ(dpct::int_as_queue_ptr(handle), &dpct::get_default_queue());
  EXPECT_EQ(syclcompat::int_as_queue_ptr(reinterpret_cast<std::uintptr_t>(&queue)), &queue);

  syclcompat::set_default_queue(queue);
  EXPECT_EQ(syclcompat::get_default_queue(), queue);
  EXPECT_EQ(*syclcompat::get_current_device().get_saved_queue(), queue);
  sycl::queue *const before = &dpct::get_in_order_queue();
  syclcompat::get_current_device().reset();
  EXPECT_EQ(syclcompat::get_current_device().default_queue(), before);
}

COMPAT_TEST(DeviceInfo, IsInCudasTerms) {
  dpct::device_info info = dpct::get_current_device().get_device_info();
  EXPECT_EQ(info.get_name(), device.get_info<sycl::info::device::name>());
  EXPECT_EQ(info.get_max_clock_frequency(),
            1000 * int(device.get_info<sycl::info::device::max_clock_frequency>()));
  EXPECT_GE(info.get_major_version(), 5);
  EXPECT_GE(info.get_max_work_items_per_compute_unit(), info.get_max_work_group_size());
  EXPECT_EQ(info.get_max_work_item_sizes<int *>()[0], int(info.get_max_work_item_sizes()[2]));
  EXPECT_GE(info.get_max_nd_range_size<int *>()[0], 65535);

  std::size_t free = 0, total = 0;
  dpct::get_current_device().get_memory_info(free, total);
  EXPECT_TRUE(0 < free && free <= total);

  const sycl::aspect lacking = device.is_cpu() ? sycl::aspect::gpu : sycl::aspect::cpu;
  EXPECT_REFUSED(dpct::has_capability_or_fail(device, {lacking}), "lacks the aspect");
  EXPECT_THROW(syclcompat::has_capability_or_fail(device, {lacking}), sycl::exception);
}

TEST(DeviceInfo, ParsesVersions) {
  const auto parse = [](const char *text) {
    std::pair version(-1, -1);
    syclcompat::detail::parse_version_string(text, version.first, version.second);
    return version;
  };
  EXPECT_EQ(parse("OpenCL 3.1 NEO"), std::pair(3, 1));
  EXPECT_EQ(parse("gfx1030"), std::pair(1030, 0));
  EXPECT_EQ(parse("none."), std::pair(0, 0));
}

COMPAT_TEST(Streams, TheDeviceWaitsForADestroyedOne) {
  dpct::device_ext &owner = dpct::get_current_device();
  dpct::queue_ptr stream = owner.create_queue();
  int *value = shared<int>();
  std::promise<void> gate;
  stream->submit([&](sycl::handler &commands) {
    commands.host_task([opened = gate.get_future().share()] { opened.wait(); });
  });
  stream->fill(value, 7, 1);
  owner.destroy_queue(stream);
  EXPECT_EQ(stream, nullptr);
  gate.set_value();
  owner.queues_wait_and_throw();
  EXPECT_EQ(*value, 7);
}

COMPAT_TEST(Streams, AKernelsFailureIsAnErrorCode) {
  int *flag = shared<int>(1, 1);
  dpct::get_in_order_queue().single_task([=] {
    if (*flag != 0)
      throw 1;
  });
  testing::internal::CaptureStderr();
  EXPECT_EQ(SYCLCOMPAT_CHECK_ERROR(dpct::get_current_device().queues_wait_and_throw()),
            syclcompat::backend_error);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("asynchronous"));
  EXPECT_EQ(DPCT_CHECK_ERROR(dpct::get_current_device().queues_wait_and_throw()), 0);
}

COMPAT_TEST(Events, HaveTimes) {
  using namespace sycl::info::event_profiling;
  dpct::event_ptr start = new sycl::event, stop = new sycl::event;
  dpct::sync_barrier(start);
  dpct::dpct_memset(shared<char>(1 << 20), 1, 1 << 20);
  dpct::sync_barrier(stop, &dpct::get_in_order_queue());
  stop->wait();
  EXPECT_GT(stop->get_profiling_info<command_end>(), start->get_profiling_info<command_start>());
  dpct::destroy_event(start);
  dpct::destroy_event(stop);
}

COMPAT_TEST(Graphs, RecordAStream) {
  using namespace dpct::experimental;
  int *values = shared<int>(2);
  command_graph_ptr graph = nullptr;
  EXPECT_REFUSED(end_recording(&queue, &graph), "begin_recording was not called");
  begin_recording(&queue);
  EXPECT_REFUSED(begin_recording(&queue), "is recording");
  dpct::async_dpct_memset_d32(values, 5, 1, queue);
  dpct::async_dpct_memcpy(values + 1, values, sizeof(int), dpct::automatic, queue);
  end_recording(&queue, &graph);

  node_ptr roots[2], joined = nullptr;
  std::size_t count = 2;
  get_root_nodes(graph, roots, &count);
  ASSERT_EQ(count, 1U);
  EXPECT_EQ(roots[1], nullptr);
  add_empty_node(&joined, graph, roots, 1);
  EXPECT_EQ(joined->get_predecessors().size(), 1U);
  get_nodes(graph, nullptr, &count);
  EXPECT_EQ(count, 3U);

  EXPECT_EQ(read(values, 2), std::vector({0, 0}));
  queue.ext_oneapi_graph(graph->finalize());
  EXPECT_EQ(read(values, 2), std::vector({5, 5}));
  delete roots[0];
  delete joined;
  delete graph;
}
