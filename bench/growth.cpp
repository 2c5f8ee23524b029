// Loads the runtime with a given number of commands or live allocations. compare.py runs each case
// at two sizes.

#include <sycl/sycl.hpp>

#include <future>

#include <sys/resource.h>

namespace {

constexpr const char *usage =
    R"(usage: scythe-bench-growth NAME COUNT   print the seconds and the peak KiB of one case
       scythe-bench-growth --check      check all at a small size
       scythe-bench-growth --list       print their names
)";

/// A number on the device that commands raise by one.
class Counter {
public:
  explicit Counter(sycl::queue &queue) : queue_(queue), value_(sycl::malloc_device<int>(1, queue)) {
    queue.memset(value_, 0, sizeof(int)).wait();
  }
  ~Counter() { sycl::free(value_, queue_); }

  sycl::event raise(sycl::queue &queue, const sycl::event &after = {}) const {
    return queue.single_task(after, [value = value_] { ++*value; });
  }

  int read() const {
    int value = 0;
    queue_.wait();
    queue_.copy(value_, &value, 1).wait();
    return value;
  }

private:
  sycl::queue &queue_;
  int *value_;
};

/// A host task that holds back whatever depends on it, so that all of that is alive at once.
class Gate {
public:
  template <typename... Buffers> explicit Gate(sycl::queue &queue, Buffers &...written) {
    event = queue.submit([&](sycl::handler &handler) {
      (sycl::accessor(written, handler, sycl::write_only_host_task), ...);
      handler.host_task([opened = opening_.get_future().share()] { opened.wait(); });
    });
  }

  void open() { opening_.set_value(); }

  sycl::event event;

private:
  std::promise<void> opening_;
};

sycl::queue in_order(const sycl::queue &like) {
  return sycl::queue(like.get_context(), like.get_device(), sycl::property::queue::in_order{});
}

void raise(sycl::queue &queue, sycl::buffer<int> &buffer) {
  queue.submit([&](sycl::handler &handler) {
    const sycl::accessor value(buffer, handler);
    handler.single_task([=] { ++value[0]; });
  });
}

// Each case returns a result that should equal `count`.

int commands_in_order(sycl::queue &unordered, int count) {
  sycl::queue queue = in_order(unordered);
  const Counter counter(queue);
  for (int index = 0; index < count; ++index)
    counter.raise(queue);
  return counter.read();
}

int commands_held_back(sycl::queue &queue, int count) {
  const Counter counter(queue);
  Gate gate(queue);
  sycl::event last = gate.event;
  for (int index = 0; index < count; ++index)
    last = counter.raise(queue, last);
  gate.open();
  return counter.read();
}

int host_tasks(sycl::queue &queue, int count) {
  std::atomic<int> done = 0;
  Gate gate(queue);
  for (int index = 0; index < count; ++index)
    queue.submit([&](sycl::handler &handler) {
      handler.depends_on(gate.event);
      handler.host_task([&] { ++done; });
    });
  gate.open();
  queue.wait();
  return done;
}

int buffer_writers(sycl::queue &queue, int count) {
  const int zero = 0;
  sycl::buffer<int> buffer(&zero, 1);
  for (int index = 0; index < count; ++index)
    raise(queue, buffer);
  return sycl::host_accessor(buffer)[0];
}

int buffer_readers(sycl::queue &queue, int count) {
  const int one = 1;
  sycl::buffer<int> buffer(&one, 1);
  int *copies = sycl::malloc_host<int>(count, queue);
  Gate gate(queue, buffer);
  for (int index = 0; index < count; ++index)
    queue.submit([&](sycl::handler &handler) {
      const sycl::accessor value(buffer, handler, sycl::read_only);
      handler.single_task([=] { copies[index] = value[0]; });
    });
  raise(queue, buffer);
  gate.open();
  queue.wait();
  const int sum = std::accumulate(copies, copies + count, 0);
  sycl::free(copies, queue);
  return sum;
}

int graph_nodes(sycl::queue &unordered, int count) {
  sycl::queue queue = in_order(unordered);
  const Counter counter(queue);
  sycl::ext::oneapi::experimental::command_graph graph(queue);
  graph.begin_recording(queue);
  for (int index = 0; index < count; ++index)
    counter.raise(queue);
  graph.end_recording();
  queue.ext_oneapi_graph(graph.finalize());
  return counter.read();
}

int usm_allocations(sycl::queue &queue, int count) {
  constexpr sycl::usm::alloc kinds[] = {sycl::usm::alloc::device, sycl::usm::alloc::host};
  std::vector<char *> blocks(count);
  for (int index = 0; index < count; ++index)
    blocks[index] = sycl::malloc<char>(64 << index % 3, queue, kinds[index % 2]);
  int known = 0;
  for (int index = 0; index < count; ++index) {
    queue.memset(blocks[index], 1, 64);
    known += sycl::get_pointer_type(blocks[index] + 1, queue.get_context()) == kinds[index % 2];
  }
  queue.wait();
  // In three rounds, which leave holes.
  for (int round = 0; round < 3; ++round)
    for (int index = round; index < count; index += 3)
      sycl::free(blocks[index], queue);
  return known;
}

int live_buffers(sycl::queue &queue, int count) {
  std::vector<int> values(count);
  std::vector<sycl::buffer<int>> buffers;
  buffers.reserve(count);
  for (int &value : values)
    raise(queue, buffers.emplace_back(&value, 1));
  buffers.clear();
  return std::accumulate(values.begin(), values.end(), 0);
}

struct Case {
  std::string_view name;
  int (*load)(sycl::queue &, int count);

  void run(sycl::queue &queue, int count) const {
    if (load(queue, count) != count)
      throw std::runtime_error(std::string(name) + " gives a wrong result");
  }
};

constexpr Case cases[] = {
    {"commands_in_order", commands_in_order},
    {"commands_held_back", commands_held_back},
    {"host_tasks", host_tasks},
    {"buffer_writers", buffer_writers},
    {"buffer_readers", buffer_readers},
    {"graph_nodes", graph_nodes},
    {"usm_allocations", usm_allocations},
    {"live_buffers", live_buffers},
};

constexpr int small_count = 10;

/// A small run comes first, so that starting the device does not hide the growth.
void measure(const Case &chosen, int count) {
  sycl::queue queue;
  chosen.run(queue, small_count);
  const auto start = std::chrono::steady_clock::now();
  chosen.run(queue, count);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  std::cout << time.count() << ' ' << used.ru_maxrss << '\n';
}

int run(const std::vector<std::string> &arguments) {
  const std::string mode = arguments.empty() ? "" : arguments[0];
  const Case *chosen = std::find_if(std::begin(cases), std::end(cases),
                                    [&](const Case &each) { return each.name == mode; });
  int count = 0;
  if (mode == "--list") {
    for (const Case &each : cases)
      std::cout << each.name << '\n';
  } else if (mode == "--check") {
    sycl::queue queue;
    for (const Case &each : cases)
      each.run(queue, small_count);
  } else if (chosen != std::end(cases) && arguments.size() == 2 &&
             std::istringstream(arguments[1]) >> count && count > 0) {
    measure(*chosen, count);
  } else {
    std::cerr << usage;
    return mode == "--help" ? 0 : 2;
  }
  return 0;
}

} // namespace

int main(int argc, char **argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception &error) {
    std::cerr << "scythe-bench-growth: " << error.what() << '\n';
    return 1;
  }
}
