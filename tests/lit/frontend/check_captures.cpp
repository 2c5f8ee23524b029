// RUN: %{compile} -fsyntax-only 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <sycl/sycl.hpp>

struct Counted {
  Counted() = default;
  Counted(const Counted &) {}
};
template <typename T> struct Boxed {
  ~Boxed() {}
};
template <> struct sycl::is_device_copyable<Counted> : std::true_type {};
template <typename T> struct sycl::is_device_copyable<Boxed<T>> : std::true_type {};

struct Legal {
  void operator()() const {}
  sycl::accessor<int> data[2];
  Counted counted;
  std::pair<Boxed<int>, int> boxed;
};

struct Owner {
  void operator()() const {}
  // CHECK-DAG: check_captures.cpp:[[#@LINE+1]]:20: warning: kernel holds a 'std::vector<int>', which is not device copyable
  std::vector<int> values;
};

struct Solver {
  void step(sycl::queue &queue) {
    // CHECK-DAG: check_captures.cpp:[[#@LINE+1]]:{{.*}} warning: kernel captures 'this'
    queue.single_task([=] { *state = 1; });
    queue.single_task([*this] { *state = 1; });
  }
  int *state;
};

void run(sycl::queue &queue, int *out, sycl::stream log) {
  queue.single_task(Legal());
  queue.single_task([=] { log << 1; });
  queue.single_task(Owner());
  // CHECK-DAG: check_captures.cpp:[[#@LINE+1]]:{{.*}} warning: kernel holds a reference
  queue.parallel_for(4, sycl::reduction(out, sycl::plus<>()), [&](auto, auto &sum) { sum += *out; });
  // CHECK-DAG: check_captures.cpp:[[#@LINE+1]]:{{.*}} warning: kernel holds a 'sycl::queue'
  queue.single_task([=] { static_cast<void>(queue); });
}
