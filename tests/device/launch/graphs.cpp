#include "runtime/checks.hpp"
#include "support.hpp"

#include <fstream>
#include <thread>

namespace {

namespace ex = sycl::ext::oneapi::experimental;
using ex::command_graph;
using ex::node;
using ex::node_type;
using ex::property::node::depends_on;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// The digits of `*number` tell the order in which these ran.
struct AppendDigit {
  void operator()() const {
    if (digit > 9)
      throw digit;
    *number = *number * 10 + digit;
  }

  long *number;
  int digit;
};

auto append(long *number, int digit) {
  return [=](sycl::handler &commands) { commands.single_task(AppendDigit{number, digit}); };
}

auto append_on_host(long *number, int digit) {
  return [=](sycl::handler &commands) { commands.host_task(AppendDigit{number, digit}); };
}

DEVICE_TEST(Graph, RunsByItsEdgesThroughEveryForm) {
  long *number = shared<long>();
  command_graph graph(queue);
  node third = graph.add(append(number, 3));
  node first = graph.add(append(number, 1));
  node second = graph.add(append_on_host(number, 2), depends_on(first));
  graph.make_edge(second, third);
  node last = graph.add(ex::property::node::depends_on_all_leaves());

  EXPECT_THAT(graph.get_nodes(), ElementsAre(third, first, second, last));
  EXPECT_THAT(graph.get_root_nodes(), ElementsAre(first));
  EXPECT_THAT(second.get_successors(), ElementsAre(third));
  EXPECT_THAT(last.get_predecessors(), ElementsAre(third));
  EXPECT_EQ(second.get_type(), node_type::host_task);
  EXPECT_EQ(last.get_type(), node_type::empty);

  auto executable = graph.finalize();
  EXPECT_THAT(read(number, 1), Each(0));
  sycl::queue other(device);
  other.ext_oneapi_graph(executable);
  other.submit([&](sycl::handler &commands) { ex::execute_graph(commands, executable); });
  ex::execute_graph(queue, executable);
  queue.submit(append(number, 4));
  EXPECT_THAT(read(number, 1), Each(1231231234));
}

DEVICE_TEST(Graph, RecordsQueuesAndThoseThatDependOnThem) {
  long *number = shared<long>();
  sycl::queue other(device);
  command_graph graph(queue.get_context(), device);
  graph.begin_recording(queue);
  EXPECT_EQ(queue.ext_oneapi_get_graph(), graph);
  queue.memset(number, 0, sizeof *number);
  const sycl::event recorded = queue.submit(append(number, 1));
  EXPECT_EQ(queue.ext_oneapi_get_last_event(), recorded);
  other.single_task(recorded, AppendDigit{number, 2});
  EXPECT_EQ(other.ext_oneapi_get_state(), ex::queue_state::recording);
  other.ext_oneapi_submit_barrier();
  other.submit(append(number, 3));

  EXPECT_SYCL_ERROR(invalid, "recording", queue.wait());
  EXPECT_SYCL_ERROR(invalid, "waited for", recorded.wait());
  EXPECT_SYCL_ERROR(invalid, "end_recording", graph.add());
  EXPECT_SYCL_ERROR(invalid, "already recording", command_graph(queue).begin_recording(queue));
  EXPECT_SYCL_ERROR(invalid, "another graph", command_graph(queue).end_recording(queue));
  graph.end_recording();
  EXPECT_EQ(other.ext_oneapi_get_state(), ex::queue_state::executing);

  std::vector<node_type> types;
  for (const node &each : graph.get_nodes())
    types.push_back(each.get_type());
  EXPECT_THAT(types, ElementsAre(node_type::memset, node_type::kernel, node_type::kernel,
                                 node_type::ext_oneapi_barrier, node_type::kernel));
  EXPECT_EQ(node::get_node_from_event(recorded), graph.get_nodes()[1]);
  *number = 9;
  queue.ext_oneapi_graph(graph.finalize());
  EXPECT_THAT(read(number, 1), Each(123));

  command_graph(queue).begin_recording(queue);
  EXPECT_EQ(queue.ext_oneapi_get_state(), ex::queue_state::executing);
}

DEVICE_TEST(Graph, NestsAndOutlivesItsHandles) {
  long *number = shared<long>();
  scythe::test::Gate gate(queue);
  {
    command_graph child(queue);
    child.add(append_on_host(number, 3), depends_on(child.add(append(number, 2))));
    const auto run_child = [executable = child.finalize()](sycl::handler &commands) {
      commands.ext_oneapi_graph(executable);
    };
    command_graph parent(queue);
    const node middle = parent.add(run_child, depends_on(parent.add(append(number, 1))));
    EXPECT_EQ(middle.get_type(), node_type::subgraph);
    parent.add(append(number, 4), depends_on(parent.add(run_child, depends_on(middle))));
    queue.ext_oneapi_graph(parent.finalize());
    queue.ext_oneapi_graph(command_graph(queue).finalize());
  }
  gate.open();
  EXPECT_THAT(read(number, 1), Each(123234));
}

constexpr sycl::specialization_id<int> factor(1);

DEVICE_TEST(Graph, KeepsWhatReductionsAndConstantsNeed) {
  int *sums = shared<int>(3);
  command_graph graph(queue);
  {
    sycl::queue brief(device);
    graph.begin_recording(brief);
    for (int *sum : {sums, sums + 1})
      brief.parallel_for(sycl::range(10000), sycl::reduction(sum, std::plus<>()),
                         [](sycl::id<1>, auto &total) { total += 1; });
    brief.submit([&](sycl::handler &commands) {
      commands.set_specialization_constant<factor>(7);
      commands.single_task(
          [=](sycl::kernel_handler own) { sums[2] += own.get_specialization_constant<factor>(); });
    });
  }
  const auto executable = graph.finalize();
  for (int run = 0; run < 3; ++run)
    queue.ext_oneapi_graph(executable);
  EXPECT_THAT(read(sums, 3), ElementsAre(30000, 30000, 21));
  EXPECT_SYCL_ERROR(feature_not_supported, "reduction",
                    graph.get_nodes()[0].update_range(sycl::range(5)));
}

DEVICE_TEST(Graph, ReportsWhatItsKernelsRaise) {
  int errors = 0;
  sycl::queue own(device, [&](const sycl::exception_list &list) { errors += list.size(); });
  command_graph graph(own);
  graph.add(append(shared<long>(), 10));
  const auto executable = graph.finalize();
  own.ext_oneapi_graph(executable).wait_and_throw();
  own.ext_oneapi_graph(executable).wait_and_throw();
  own.wait_and_throw();
  EXPECT_EQ(errors, 2);
}

DEVICE_TEST(Graph, IsTimedAsAWholeIfItAsks) {
  using namespace sycl::info::event_profiling;
  sycl::queue timed(device, sycl::property::queue::enable_profiling());
  std::uint64_t during = 0;
  command_graph graph(timed);
  graph.add([&](sycl::handler &commands) {
    commands.host_task([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      during =
          std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    });
  });
  const sycl::event run =
      timed.ext_oneapi_graph(graph.finalize(ex::property::graph::enable_profiling()));
  EXPECT_GT(run.get_profiling_info<command_end>(), during);
  EXPECT_LT(run.get_profiling_info<command_submit>(), during);
  EXPECT_SYCL_ERROR(invalid, "property::graph::enable_profiling",
                    timed.ext_oneapi_graph(graph.finalize()).get_profiling_info<command_end>());
  timed.wait();
}

DEVICE_TEST(Graph, RefusesWhatCannotRun) {
  command_graph graph(queue);
  node first = graph.add();
  node second = graph.add(depends_on(first));
  EXPECT_SYCL_ERROR(invalid, "cycle", graph.make_edge(second, first));
  EXPECT_SYCL_ERROR(invalid, "cycle", graph.make_edge(first, first));
  EXPECT_SYCL_ERROR(invalid, "two graphs", command_graph(queue).add(depends_on(first)));
  EXPECT_SYCL_ERROR(invalid, "property::node", graph.add(sycl::no_init));
  EXPECT_SYCL_ERROR(invalid, "empty node", graph.add([](sycl::handler &h) { ex::barrier(h); }));
  const sycl::event outside = queue.submit(append(shared<long>(), 1));
  EXPECT_SYCL_ERROR(invalid, "outside",
                    graph.add([&](sycl::handler &h) { h.depends_on(outside); }));
  EXPECT_SYCL_ERROR(invalid, "recorded", node::get_node_from_event(outside));
  EXPECT_SYCL_ERROR(invalid, "different contexts",
                    sycl::queue(sycl::context(device), device).ext_oneapi_graph(graph.finalize()));
  EXPECT_EQ(graph.get_nodes().size(), 2U);

  command_graph unchecked(queue, ex::property::graph::no_cycle_check());
  first = unchecked.add();
  unchecked.make_edge(unchecked.add(depends_on(first)), first);
  EXPECT_SYCL_ERROR(invalid, "cycle", unchecked.finalize());
}

DEVICE_TEST(Graph, HoldsBuffersToItsRules) {
  int value = 0;
  sycl::buffer buffer(&value, sycl::range(1));
  const auto fill = [&](sycl::handler &commands) {
    commands.fill(sycl::accessor(buffer, commands), 5);
  };
  EXPECT_SYCL_ERROR(invalid, "assume_buffer_outlives_graph", command_graph(queue).add(fill));
  command_graph graph(queue, ex::property::graph::assume_buffer_outlives_graph());
  EXPECT_SYCL_ERROR(invalid, "set_write_back", graph.add(fill));
  buffer.set_write_back(false);
  const node first = graph.add(fill);
  EXPECT_THAT(graph.add(fill).get_predecessors(), ElementsAre(first));
  const auto read_it = [&](sycl::handler &commands) {
    commands.host_task([in = sycl::accessor(buffer, commands, sycl::read_only)] {});
  };
  const ex::dynamic_command_group unlike(graph, {read_it, append_on_host(nullptr, 1)});
  EXPECT_SYCL_ERROR(invalid, "same edges", graph.add(unlike));
  EXPECT_SYCL_ERROR(invalid, "finalize", buffer.get_host_access());
  queue.ext_oneapi_graph(graph.finalize());
  EXPECT_THAT(scythe::test::contents(buffer), Each(5));
}

DEVICE_TEST(Graph, PrintsItself) {
  command_graph graph(queue);
  graph.add(depends_on(graph.add(append(nullptr, 1))));
  const std::string path = testing::TempDir() + "graph " + std::to_string(getpid()) + ".DOT";
  graph.print_graph(path, true);
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  std::remove(path.c_str());
  EXPECT_THAT(text.str(), testing::AllOf(HasSubstr("AppendDigit"), HasSubstr("n0 -> n1;")));
  EXPECT_SYCL_ERROR(invalid, "must end in .dot", graph.print_graph("graph.png"));
  EXPECT_SYCL_ERROR(invalid, "No such file", graph.print_graph(path + "/graph.dot"));
}

} // namespace
