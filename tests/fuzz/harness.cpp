// Usage: PROGRAM [SEED...]
//
// Runs generated kernels on the reference path and on the default device, and compares all that
// they write. Each side runs in a child process, so a crash or a hang is one seed's failure.

#include "case.hpp"

#include <sycl/usm.hpp>

#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <random>

namespace fuzz {
namespace {

constexpr unsigned seconds_per_case = 60;
constexpr float maths_tolerance = 4e-6F;

enum class Side { reference, subject };

/// One side's run of one case, in memory that the parent shares.
struct Run {
  enum class State { waiting, started, finished, skipped } state;
  char failure[512];
  Output outputs[shapes_per_case];
};

template <typename T, typename Make> const T *make_input(sycl::queue &queue, Make make) {
  std::vector<T> values(2 * input_reach);
  std::generate(values.begin(), values.end(), make);
  T *copy = sycl::malloc_device<T>(values.size(), queue);
  queue.copy(values.data(), copy, values.size()).wait();
  return copy + input_reach;
}

Arguments make_arguments(sycl::queue &queue) {
  std::mt19937 random; // NOLINT(bugprone-random-generator-seed): both sides need the same.
  const auto word = [&] { return u32(random()); };
  Arguments arguments{};
  arguments.quads = make_input<Quad>(queue, [&] { return Quad{word(), word(), word(), word()}; });
  arguments.triples = reinterpret_cast<const Triple *>(arguments.quads);
  arguments.pixels = reinterpret_cast<const Pixel *>(arguments.quads);
  arguments.deep_pixels = reinterpret_cast<const DeepPixel *>(arguments.quads);
  arguments.bytes = reinterpret_cast<const u8 *>(arguments.quads);
  arguments.shorts = reinterpret_cast<const i16 *>(arguments.quads);
  arguments.words = reinterpret_cast<const u32 *>(arguments.quads);
  arguments.biased = reinterpret_cast<const u32 *>(
      reinterpret_cast<std::uintptr_t>(arguments.words) - (sizeof(u32) << 31));
  arguments.longs = reinterpret_cast<const u64 *>(arguments.quads);
  arguments.floats = make_input<float>(queue, [&] { return float(i16(random())) / 100; });
  arguments.permutation =
      make_input<u32>(queue, [next = 0U]() mutable { return next++ * 389 % max_items; });
  arguments.out = sycl::malloc_device<Output>(1, queue);
  arguments.streamed = arguments.out->streamed;
  arguments.streamed_quads = arguments.out->streamed_quads;
  std::generate(std::begin(arguments.table.words), std::end(arguments.table.words), word);
  std::generate(std::begin(arguments.shifted_table.words), std::end(arguments.shifted_table.words),
                word);
  return arguments;
}

void run_case(sycl::queue &queue, Arguments arguments, const Case &test, Run &run) {
  const auto sizes = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (test.sub_group_size != 0 && !std::count(sizes.begin(), sizes.end(), test.sub_group_size)) {
    run.state = Run::State::skipped;
    return;
  }
  std::mt19937 random(test.seed);
  for (int shape = 0; shape < shapes_per_case; ++shape) {
    for (u32 &value : arguments.random)
      value = random();
    for (int &value : arguments.small)
      value = int(random() % 5);
    queue.memset(arguments.out, 0, sizeof(Output));
    queue.submit(
        [&](sycl::handler &handler) { test.launch(handler, test.shapes[shape], arguments); });
    queue.copy(arguments.out, &run.outputs[shape], 1);
    queue.wait_and_throw();
  }
  run.state = Run::State::finished;
}

/// In processor time, so that a busy machine fails no case. A device that hangs may use none, and
/// so has a far longer limit on the clock.
void limit_time() {
  const itimerval limit{{}, {seconds_per_case, 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  alarm(30 * seconds_per_case);
}

/// Runs the cases from `first` on. A failure ends the process, for it may have spoilt the device.
[[noreturn]] void be_child(Side side, const std::vector<Case> &chosen, std::size_t first,
                           Run *runs) {
  if (side == Side::reference) {
    setenv("ONEAPI_DEVICE_SELECTOR", "native_cpu:*", 1);
    setenv("SCYTHE_CPU_PATH", "reference", 1);
    setenv("SCYTHE_THREADS", "1", 1);
  } else {
    setenv("SCYTHE_CPU_PATH", "tuned", 0);
  }
  std::size_t index = first;
  runs[index].state = Run::State::started;
  try {
    const auto rethrow = [](const sycl::exception_list &errors) {
      std::rethrow_exception(*errors.begin());
    };
    sycl::queue queue(rethrow, sycl::property::queue::in_order{});
    const Arguments arguments = make_arguments(queue);
    for (; index < chosen.size(); ++index) {
      runs[index].state = Run::State::started;
      limit_time();
      run_case(queue, arguments, chosen[index], runs[index]);
    }
  } catch (const std::exception &error) {
    std::snprintf(runs[index].failure, sizeof runs[index].failure, "%s", error.what());
  }
  _exit(0);
}

Run *run_side(Side side, const std::vector<Case> &chosen) {
  void *memory = mmap(nullptr, chosen.size() * sizeof(Run), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw std::bad_alloc();
  auto *runs = static_cast<Run *>(memory);

  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (runs[index].state != Run::State::waiting)
      continue;
    const pid_t child = fork();
    if (child == 0)
      be_child(side, chosen, index, runs);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
      throw std::system_error(errno, std::generic_category(), "cannot run a child process");
    for (Run *run = runs + index; run != runs + chosen.size(); ++run)
      if (run->state == Run::State::started && WIFSIGNALED(status))
        std::snprintf(run->failure, sizeof run->failure, "%s",
                      WTERMSIG(status) == SIGALRM || WTERMSIG(status) == SIGPROF
                          ? "it hung"
                          : strsignal(WTERMSIG(status)));
  }
  return runs;
}

/// Empty if the arrays hold the same bits. A large record counts as its 32-bit fields.
std::string compare(const char *name, const void *expected, const void *actual, std::size_t width,
                    std::size_t bytes) {
  if (std::memcmp(expected, actual, bytes) == 0)
    return {};
  width = width <= sizeof(u64) ? width : sizeof(u32);
  for (std::size_t index = 0;; ++index) {
    unsigned long long wanted = 0;
    unsigned long long found = 0;
    std::memcpy(&wanted, static_cast<const char *>(expected) + index * width, width);
    std::memcpy(&found, static_cast<const char *>(actual) + index * width, width);
    if (wanted != found) {
      char text[128];
      std::snprintf(text, sizeof text, " %s[%zu] is %#llx, not %#llx;", name, index, found, wanted);
      return text;
    }
  }
}

/// Maths may differ in its last bits, so a result that is close enough becomes the expected one.
void forgive_rounding(const Output &expected, Output &actual) {
  for (int index = 0; index < max_items; ++index)
    if (const float wanted = expected.inexact[index];
        std::abs(actual.inexact[index] - wanted) <= maths_tolerance * (1 + std::abs(wanted)))
      actual.inexact[index] = wanted;
}

std::string describe(const std::size_t (&sizes)[3]) {
  return std::to_string(sizes[0]) + "x" + std::to_string(sizes[1]) + "x" + std::to_string(sizes[2]);
}

/// Empty if all is well.
std::string find_fault(const Case &test, const Run &reference, Run &subject) {
  if (reference.state != Run::State::finished)
    return std::string("the reference path failed: ") + reference.failure;
  if (subject.state != Run::State::finished)
    return subject.failure;
  for (int shape = 0; shape < shapes_per_case; ++shape) {
    forgive_rounding(reference.outputs[shape], subject.outputs[shape]);
    std::string differences;
#define FUZZ_COMPARE(type, name, count)                                                            \
  differences += compare(#name, reference.outputs[shape].name, subject.outputs[shape].name,        \
                         sizeof(type), sizeof(Output::name));
    FUZZ_OUTPUTS(FUZZ_COMPARE)
#undef FUZZ_COMPARE
    if (!differences.empty())
      return "with global size " + describe(test.shapes[shape].global) + " and local size " +
             describe(test.shapes[shape].local) + ":" + differences;
  }
  return {};
}

} // namespace
} // namespace fuzz

/// Tells the runtime of a tiny cache, so that launches of this size already stream their stores.
extern "C" long sysconf(int name) noexcept {
  return name == _SC_LEVEL3_CACHE_SIZE ? 256 : __sysconf(name);
}

int main(int argc, char **argv) {
  using namespace fuzz;
  std::vector<Case> chosen;
  std::copy_if(cases, cases + case_count, std::back_inserter(chosen), [&](const Case &test) {
    return argc == 1 || std::count(argv + 1, argv + argc, std::to_string(test.seed)) != 0;
  });
  if (chosen.empty()) {
    std::fputs("this program holds none of those seeds\n", stderr);
    return 2;
  }

  const Run *reference = run_side(Side::reference, chosen);
  Run *subject = run_side(Side::subject, chosen);
  std::size_t skipped = 0;
  std::size_t failed = 0;
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (subject[index].state == Run::State::skipped) {
      ++skipped;
      continue;
    }
    const std::string fault = find_fault(chosen[index], reference[index], subject[index]);
    if (!fault.empty() || subject[index].state != Run::State::finished) {
      std::printf("seed %u: %s\n", chosen[index].seed, fault.c_str());
      ++failed;
    }
  }
  std::printf("%zu agreed, %zu failed, %zu skipped for their sub-group size\n",
              chosen.size() - failed - skipped, failed, skipped);
  return failed == 0 ? 0 : 1;
}
