// Devices, queues, events, host tasks and asynchronous errors.
#include "checks.hpp"
#include "random_graph.hpp"
#include "support.hpp"

#include <thread>
#include <unordered_set>

namespace {

using scythe::test::Gate;
using scythe::test::is_complete;
using testing::ElementsAre;
namespace info = sycl::info;
namespace property = sycl::property::queue;

template <typename Task>
sycl::event on_host(sycl::queue &queue, Task task, const sycl::event &after = {}) {
  return queue.submit([&](sycl::handler &commands) {
    commands.depends_on(after);
    commands.host_task(task);
  });
}

sycl::async_handler collect_into(std::vector<std::string> &messages) {
  return [&messages](const sycl::exception_list &errors) {
    for (const std::exception_ptr &error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::exception &exception) {
        messages.emplace_back(exception.what());
      }
    }
  };
}

DEVICE_TEST(Device, SelectorsOfEveryKindFindIt) {
  struct Old : sycl::device_selector {
    explicit Old(sycl::device wanted) : wanted(wanted) {}
    int operator()(const sycl::device &candidate) const override {
      return candidate == wanted ? 1 : -1;
    }
    sycl::device wanted;
  };
  EXPECT_EQ(sycl::queue(Old(device)).get_device(), device);
  EXPECT_EQ(Old(device).select_device(), device);
  EXPECT_EQ(sycl::device([&](const sycl::device &other) { return other == device; }), device);
  EXPECT_EQ(sycl::queue(sycl::context(device), sycl::default_selector_v).get_device(), device);
  EXPECT_EQ(sycl::device(device.is_gpu() ? sycl::gpu_selector_v : sycl::cpu_selector_v).is_gpu(),
            device.is_gpu());
  EXPECT_TRUE(sycl::device(sycl::aspect_selector(sycl::aspect::fp16)).has(sycl::aspect::fp16));
  EXPECT_SYCL_ERROR(runtime, device.get_info<info::device::name>(),
                    sycl::queue{sycl::accelerator_selector()});
}

DEVICE_TEST(Queue, HasReferenceSemanticsAndProperties) {
  const sycl::queue other(device);
  EXPECT_EQ((std::unordered_set{queue, other, queue}).size(), 2U);
  EXPECT_EQ(other.get_context(), queue.get_info<info::queue::context>());
  EXPECT_TRUE(queue.is_in_order());
  EXPECT_FALSE(other.is_in_order());
  EXPECT_SYCL_ERROR(invalid, "has_property", other.get_property<property::in_order>());
  EXPECT_SYCL_ERROR(invalid, "at least one", sycl::context(std::vector<sycl::device>()));
  static_assert(sycl::is_property_of_v<property::in_order, sycl::queue>);
  static_assert(!sycl::is_property_of_v<property::in_order, sycl::buffer<int>>);
}

DEVICE_TEST(Queue, InOrderCommandsWaitForHostTasks) {
  int *value = shared<int>(2);
  Gate gate(queue);
  const sycl::event filled = queue.fill(value, 1, 1);
  on_host(queue, [=] { *value *= 10; });
  queue.copy(value, value + 1, 1);
  EXPECT_FALSE(is_complete(filled));
  EXPECT_FALSE(queue.khr_empty());
  EXPECT_THAT(filled.get_wait_list(), ElementsAre(gate.event()));
  gate.open();
  EXPECT_THAT(read(value, 2), ElementsAre(10, 10));
  EXPECT_TRUE(queue.khr_empty());
}

DEVICE_TEST(Queue, OutOfOrderCommandsPassHostTasksButNotBarriers) {
  int *value = shared<int>(2);
  sycl::queue unordered(device);
  Gate gate(unordered);
  const sycl::event later = unordered.copy(value, value + 1, 1, {gate.event(), sycl::event()});
  unordered.fill(value, 7, 1).wait();
  unordered.ext_oneapi_submit_barrier();
  EXPECT_FALSE(is_complete(unordered.fill(value, 8, 1)));
  EXPECT_FALSE(is_complete(later));
  gate.open();
  unordered.wait();
  EXPECT_THAT(read(value, 2), ElementsAre(8, 7));
}

DEVICE_TEST(Queue, EventsOrderWorkAcrossQueuesAndOutliveThem) {
  constexpr std::size_t count = 1 << 20;
  int *values = shared<int>(count + 1);
  sycl::queue other(sycl::context(device), device);
  const sycl::event filled = queue.fill(values, 3, count);
  const sycl::event passed = other.ext_oneapi_submit_barrier({filled});
  sycl::queue(device).copy(values + count - 1, values + count, 1, passed).wait_and_throw();
  EXPECT_EQ(values[count], 3);
}

DEVICE_TEST(Queue, DiesWithoutWaitingForHostTasks) {
  int *value = shared<int>();
  std::optional<sycl::queue> brief(std::in_place, device);
  Gate gate(*brief);
  const sycl::event filled = brief->fill(value, 7, 1, gate.event());
  brief.reset();
  gate.open();
  filled.wait();
  EXPECT_EQ(*value, 7);
}

DEVICE_TEST(Queue, HoldsBackAHundredThousandCommands) {
  constexpr int count = 100000;
  int *value = shared<int>();
  Gate gate(queue);
  for (int i = 0; i < count; ++i)
    queue.single_task([=] { ++*value; });
  gate.open();
  EXPECT_THAT(read(value, 1), ElementsAre(count));
}

DEVICE_TEST(Queue, TakesCommandsFromManyThreads) {
  int *value = shared<int>();
  std::vector<std::thread> threads(4);
  for (std::thread &thread : threads)
    thread = std::thread([&] {
      for (int i = 0; i < 200; ++i) {
        queue.single_task([=] { ++*value; });
        on_host(queue, [=] { ++*value; });
      }
    });
  for (std::thread &thread : threads)
    thread.join();
  EXPECT_THAT(read(value, 1), ElementsAre(1600));
}

DEVICE_TEST(HostTask, MayWaitForAnotherAndOwnItsQueue) {
  std::promise<void> signal;
  sycl::event waiter;
  {
    sycl::queue unordered(device);
    waiter = on_host(unordered, [&, unordered] { signal.get_future().wait(); });
    on_host(unordered, [&, unordered] { signal.set_value(); }).wait();
  }
  waiter.wait();
  EXPECT_TRUE(is_complete(waiter));
}

TEST(Event, DefaultOnesAreCompleteAndDistinct) {
  const sycl::event first;
  EXPECT_TRUE(is_complete(first));
  EXPECT_EQ(first, sycl::event(first));
  EXPECT_NE(first, sycl::event());
}

DEVICE_TEST(Event, ProfilingTimesAreInOrder) {
  namespace when = info::event_profiling;
  sycl::queue profiled(device, {property::in_order(), property::enable_profiling()});
  constexpr std::size_t count = 1 << 20;
  for (const sycl::event &event :
       {profiled.fill(shared<int>(count), 1, count),
        on_host(profiled, [] { std::this_thread::sleep_for(std::chrono::milliseconds(1)); })}) {
    EXPECT_LE(event.get_profiling_info<when::command_submit>(),
              event.get_profiling_info<when::command_start>());
    EXPECT_LT(event.get_profiling_info<when::command_start>(),
              event.get_profiling_info<when::command_end>());
  }
  EXPECT_SYCL_ERROR(invalid, "enable_profiling",
                    on_host(queue, [] {}).get_profiling_info<when::command_end>());
}

DEVICE_TEST(AsyncError, ReachesTheHandlerOnceWhenAskedFor) {
  std::vector<std::string> messages;
  sycl::queue watched(sycl::context(device, collect_into(messages)), device);
  watched.single_task([] { assert(false && "from a kernel"); }).wait();
  EXPECT_TRUE(messages.empty());
  watched.wait_and_throw();
  on_host(watched, [] { throw std::runtime_error("from the host"); }).wait_and_throw();
  watched.throw_asynchronous();
  EXPECT_THAT(messages, ElementsAre(testing::HasSubstr("from a kernel"), "from the host"));
}

DEVICE_TEST(AsyncError, ReachesTheHandlerWhenTheQueueDies) {
  std::vector<std::string> messages;
  sycl::event survivor;
  {
    sycl::queue watched(device, collect_into(messages));
    survivor = on_host(watched, [] { throw std::runtime_error("unasked"); });
    survivor.wait();
  }
  EXPECT_THAT(messages, ElementsAre("unasked"));
}

DEVICE_TEST(AsyncError, AnEventDeliversThoseOfItsDependenciesQueues) {
  std::vector<std::string> messages;
  std::vector<std::string> unrelated_messages;
  sycl::queue unrelated(device, collect_into(unrelated_messages));
  on_host(unrelated, [] { throw std::runtime_error("unrelated"); }).wait();

  sycl::queue first(device, collect_into(messages));
  const sycl::event failed = on_host(first, [] { throw std::runtime_error("two queues ago"); });
  sycl::event last =
      queue.ext_oneapi_submit_barrier(sycl::queue(device).ext_oneapi_submit_barrier(failed));
  last.wait_and_throw();
  last.wait_and_throw();
  EXPECT_THAT(messages, ElementsAre("two queues ago"));
  EXPECT_TRUE(unrelated_messages.empty());
}

TEST(AsyncError, DefaultHandlerPrintsTheCause) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto fail = [] {
    sycl::queue queue;
    on_host(queue, [] { throw std::runtime_error("the cause"); }).wait_and_throw();
  };
  EXPECT_DEATH(fail(), "no async_handler: the cause");
}

TEST(Graph, RandomCommandsMatchRunningThemOneByOne) {
  scythe::test::check_random_graphs(sycl::device::get_devices(), 50);
}

} // namespace
