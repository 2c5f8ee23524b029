#include "runtime/checks.hpp"
#include "support.hpp"

namespace {

namespace ex = sycl::ext::oneapi::experimental;
using ex::command_graph;
using ex::node;
using ex::property::graph::updatable;
using testing::ElementsAre;

struct Add {
  void operator()(sycl::nd_item<1> item) const { out[item.get_global_id(0)] += amount; }

  int *out;
  int amount;
};

auto add(int *out, int amount) {
  return [=](sycl::handler &commands) {
    commands.parallel_for(sycl::nd_range<1>(2, 2), Add{out, amount});
  };
}

DEVICE_TEST(GraphUpdate, TakesAWholeGraphAndSparesEarlierRuns) {
  int *out = shared<int>(4);
  command_graph original(queue);
  original.add(add(out, 1));
  command_graph changed(queue);
  changed.add(add(out + 1, 10));

  auto executable = original.finalize(updatable());
  scythe::test::Gate gate(queue);
  queue.ext_oneapi_graph(executable);
  executable.update(changed);
  queue.ext_oneapi_graph(executable);
  gate.open();
  EXPECT_THAT(read(out, 4), ElementsAre(1, 11, 10, 0));

  EXPECT_SYCL_ERROR(invalid, "updatable", original.finalize().update(changed));
  EXPECT_SYCL_ERROR(invalid, "not in the graph", executable.update(changed.add()));
  EXPECT_SYCL_ERROR(invalid, "1 nodes from one of 2", executable.update(changed));
  command_graph empty_node(queue);
  empty_node.add();
  EXPECT_SYCL_ERROR(invalid, "another type", executable.update(empty_node));
}

DEVICE_TEST(GraphUpdate, ChangesRangesParametersAndGroups) {
  int *out = shared<int>(6);
  command_graph graph(queue);
  ex::dynamic_parameter amount(graph, 1);
  const auto first = [&](sycl::handler &commands) {
    commands.set_args(out, amount);
    add(out, 1)(commands);
  };
  ex::dynamic_command_group groups(graph, {first, add(out + 4, 7)});
  node changing = graph.add(groups);
  auto executable = graph.finalize(updatable());
  const auto run = [&] {
    executable.update(changing);
    queue.ext_oneapi_graph(executable);
    return read(out, 6);
  };

  amount.update(100);
  queue.ext_oneapi_graph(executable);
  EXPECT_THAT(run(), ElementsAre(101, 101, 0, 0, 0, 0));
  changing.update_range(sycl::range(3));
  EXPECT_THAT(run(), ElementsAre(201, 201, 100, 0, 0, 0));
  changing.update_nd_range(sycl::nd_range<1>(0, 2));
  EXPECT_THAT(run(), ElementsAre(201, 201, 100, 0, 0, 0));
  groups.set_active_index(1);
  EXPECT_THAT(run(), ElementsAre(201, 201, 100, 0, 7, 7));

  EXPECT_SYCL_ERROR(nd_range, "multiple", changing.update_nd_range(sycl::nd_range<1>(3, 2)));
  EXPECT_SYCL_ERROR(invalid, "dimensions", changing.update_range(sycl::range(1, 1)));
  EXPECT_SYCL_ERROR(invalid, "parallel_for", graph.add().update_range(sycl::range(1)));
  EXPECT_SYCL_ERROR(invalid, "no index 2", groups.set_active_index(2));
  EXPECT_SYCL_ERROR(kernel_argument, "capture 1", graph.add(first));
  EXPECT_SYCL_ERROR(invalid, "command_graph::add", queue.submit(first));
}

DEVICE_TEST(GraphUpdate, ChangesAnAccessor) {
  sycl::buffer<int> first(1), second(1), longer(2);
  command_graph graph(queue, ex::property::graph::assume_buffer_outlives_graph());
  const sycl::accessor out(first);
  ex::dynamic_parameter target(graph, out);
  const node changing = graph.add([&](sycl::handler &commands) {
    commands.set_arg(0, target);
    commands.single_task([=] { out[0] += 5; });
  });
  auto executable = graph.finalize(updatable());
  queue.fill(sycl::accessor(first), 1);
  queue.fill(sycl::accessor(second), 2);
  target.update(sycl::accessor(second));
  executable.update(changing);
  queue.ext_oneapi_graph(executable);
  EXPECT_THAT(scythe::test::contents(first), ElementsAre(1));
  EXPECT_THAT(scythe::test::contents(second), ElementsAre(7));
  EXPECT_SYCL_ERROR(feature_not_supported, "ranges", target.update(sycl::accessor(longer)));
}

DEVICE_TEST(GraphUpdate, ResizesLocalMemory) {
  int *sum = shared<int>();
  command_graph graph(queue);
  ex::dynamic_local_accessor<int> ones(graph, 2);
  ex::dynamic_work_group_memory<int[]> hundreds(graph, 2);
  const auto launch = [&](sycl::handler &commands) {
    commands.parallel_for(sycl::nd_range<1>(2, 2), [=](sycl::nd_item<1> item) {
      ones.get()[item.get_local_id(0)] = 1;
      hundreds.get()[item.get_local_id(0)] = 100;
      sycl::group_barrier(item.get_group());
      for (std::size_t i = 0; item.get_group().leader() && i < ones.get().size(); ++i)
        *sum += ones.get()[i] + hundreds.get()[i];
    });
  };
  node changing = graph.add(launch);
  auto executable = graph.finalize(updatable());
  queue.ext_oneapi_graph(executable);
  ones.update(40);
  hundreds.update(40);
  changing.update_nd_range(sycl::nd_range<1>(40, 40));
  executable.update(changing);
  queue.ext_oneapi_graph(executable);
  EXPECT_THAT(read(sum, 1), ElementsAre(42 * 101));

  hundreds.update(SIZE_MAX);
  EXPECT_SYCL_ERROR(memory_allocation, "local memory", executable.update(changing));
  EXPECT_SYCL_ERROR(invalid, "node of a graph", queue.submit(launch));
  EXPECT_SYCL_ERROR(invalid, "only a kernel", ones.get());
}

} // namespace
