// Random command graphs give what their commands give when they run one by one.

#include "runtime/checks.hpp"
#include "support.hpp"

#include <random>

namespace {

namespace ex = sycl::ext::oneapi::experimental;
using Group = std::function<void(sycl::handler &)>;

constexpr std::size_t length = 16;
/// Arrays of USM, and then halves of buffers.
constexpr std::size_t usm_count = 4;
constexpr std::size_t array_count = usm_count + 4;

/// Its result depends on the order of any two commands that touch the same array.
template <typename Array> struct Mix {
  void operator()() const {
    for (std::size_t i = 0; i < length; ++i)
      out[i] = out[i] * 31 + in[(i + 1) % length] * 7 + salt;
  }

  Array out;
  Array in;
  unsigned salt;
};

struct Command {
  enum Kind { kernel, host_task, copy, fill, wide_fill } kind;
  std::size_t out;
  std::size_t in;
  unsigned salt;

  /// Only those on USM need an edge to be given.
  bool must_follow(const Command &earlier) const {
    return out < usm_count && (out == earlier.out || out == earlier.in || in == earlier.out);
  }
};

class Memory {
public:
  explicit Memory(scythe::test::DeviceTest &test)
      : usm_(test.shared<unsigned>(usm_count * length, 1)) {
    for (int whole = 0; whole < 2; ++whole) {
      const std::vector<unsigned> ones(2 * length, 1);
      sycl::buffer<unsigned> buffer(ones.begin(), ones.end());
      halves_.emplace_back(buffer, 0, length);
      halves_.emplace_back(buffer, length, length);
    }
  }

  Group group_for(const Command &command) {
    return [this, command](sycl::handler &commands) {
      if (command.out < usm_count)
        describe(commands, command, usm_ + command.out * length, usm_ + command.in * length);
      else
        describe(commands, command, sycl::accessor(halves_[command.out - usm_count], commands),
                 sycl::accessor(halves_[command.in - usm_count], commands));
    };
  }

  std::vector<unsigned> contents() const {
    std::vector<unsigned> all(usm_, usm_ + usm_count * length);
    for (const auto &half : halves_)
      for (const unsigned element : scythe::test::contents(half))
        all.push_back(element);
    return all;
  }

private:
  template <typename Array>
  static void describe(sycl::handler &commands, const Command &command, const Array &out,
                       const Array &in) {
    const Mix<Array> mix{out, in, command.salt};
    if (command.kind == Command::kernel)
      return commands.single_task(mix);
    if (command.kind == Command::host_task)
      return commands.host_task(mix);
    if constexpr (!std::is_pointer_v<Array>)
      command.kind == Command::copy ? commands.copy(in, out) : commands.fill(out, command.salt);
    else if (command.kind == Command::copy)
      commands.ext_oneapi_copy2d(in, 4, out, 5, 3, 3);
    else if (command.kind == Command::fill)
      commands.fill(out, command.salt, length / 2);
    else
      commands.fill(out, std::array{command.salt, 1U}, length / 4);
  }

  unsigned *usm_;
  std::vector<sycl::buffer<unsigned>> halves_;
};

class RandomReplay {
public:
  RandomReplay(scythe::test::DeviceTest &test, unsigned seed)
      : random_(seed), queue_(test.queue), expected_(test), actual_(test),
        queues_{sycl::queue(test.device), sycl::queue(test.device),
                sycl::queue(test.device, sycl::property::queue::in_order())} {}

  void check() {
    std::vector<Command> commands(1 + below(40));
    for (Command &command : commands)
      command = random_command();
    const auto executable = build(commands, 2);
    for (int run = 0; run < 3; ++run) {
      queues_[below(queues_.size())].ext_oneapi_graph(executable);
      for (const Command &command : commands)
        queue_.submit(expected_.group_for(command)).wait();
    }
    for (sycl::queue &queue : queues_)
      queue.wait();
    EXPECT_EQ(actual_.contents(), expected_.contents());
  }

private:
  using Commands = std::vector<Command>;

  std::size_t below(std::size_t limit) { return random_() % limit; }

  Command random_command() {
    const std::size_t out = below(array_count);
    const std::size_t in = out / usm_count * usm_count + (out + 1 + below(3)) % usm_count;
    const auto kind = below(2) == 0 ? Command::kernel : static_cast<Command::Kind>(below(5));
    return {kind, out, in, static_cast<unsigned>(random_())};
  }

  static bool must_follow(const Commands &later, const Commands &earlier) {
    for (const Command &command : later)
      for (const Command &other : earlier)
        if (command.must_follow(other))
          return true;
    return false;
  }

  /// Each node is one command, or a sub-graph of several.
  ex::command_graph<ex::graph_state::executable> build(const Commands &commands, int depth) {
    std::vector<Commands> parts;
    std::vector<Group> groups;
    for (auto next = commands.begin(); next != commands.end(); next += parts.back().size()) {
      const bool nests = depth > 0 && below(8) == 0;
      parts.emplace_back(next, next + 1 + (nests ? below(commands.end() - next) : 0));
      if (nests)
        groups.emplace_back([child = build(parts.back(), depth - 1)](sycl::handler &handler) {
          handler.ext_oneapi_graph(child);
        });
      else
        groups.push_back(actual_.group_for(*next));
    }

    ex::command_graph graph(queue_, ex::property::graph::assume_buffer_outlives_graph());
    below(2) == 0 ? add(graph, parts, groups) : record(graph, parts, groups);
    return graph.finalize();
  }

  static void add(ex::command_graph<> &graph, const std::vector<Commands> &parts,
                  const std::vector<Group> &groups) {
    std::vector<ex::node> nodes;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      nodes.push_back(graph.add(groups[i]));
      for (std::size_t j = 0; j < i; ++j)
        if (must_follow(parts[i], parts[j]))
          graph.make_edge(nodes[j], nodes[i]);
    }
  }

  void record(ex::command_graph<> &graph, const std::vector<Commands> &parts,
              const std::vector<Group> &groups) {
    std::vector<sycl::event> events;
    graph.begin_recording(queues_);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      sycl::queue &queue = queues_[below(queues_.size())];
      if (below(10) == 0)
        queue.ext_oneapi_submit_barrier();
      events.push_back(queue.submit([&](sycl::handler &handler) {
        for (std::size_t j = 0; j < i; ++j)
          if (must_follow(parts[i], parts[j]))
            handler.depends_on(events[j]);
        groups[i](handler);
      }));
    }
    graph.end_recording();
  }

  std::mt19937 random_;
  sycl::queue queue_;
  Memory expected_;
  Memory actual_;
  std::vector<sycl::queue> queues_;
};

DEVICE_TEST(Graph, RandomOnesMatchTheCommandsOneByOne) {
  for (unsigned seed = 0; seed < 40 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomReplay(*this, seed).check();
  }
}

} // namespace
