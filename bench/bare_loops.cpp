// What the machine can do at best, on as many threads as SCYTHE_THREADS says: loops that only move
// arrays of the streaming kernels' size, and one that only multiplies and adds.

#include "device.hpp"
#include "problems.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <thread>

#include <immintrin.h>
#include <sys/mman.h>

namespace bench {
namespace {

using Block = __m256i;

constexpr std::size_t array_bytes = 64 << 20;
constexpr std::size_t blocks = array_bytes / sizeof(Block);
constexpr std::size_t huge_page = 2 << 20;

enum class Stores { none, cached, streaming };

unsigned threads() {
  const char *text = std::getenv("SCYTHE_THREADS");
  return std::max(text ? std::strtol(text, nullptr, 10) : std::thread::hardware_concurrency(), 1L);
}

/// Gives each thread its own stretch of the arrays.
void share_out(const std::function<void(std::size_t first, std::size_t end)> &work) {
  const unsigned count = threads();
  std::vector<std::jthread> team;
  team.reserve(count);
  for (unsigned index = 0; index < count; ++index)
    team.emplace_back(work, blocks * index / count, blocks * (index + 1) / count);
}

/// Each page is first touched by the thread that will use it.
std::shared_ptr<Block> array_of(long long value) {
  auto *array = static_cast<Block *>(std::aligned_alloc(huge_page, array_bytes));
  if (!array)
    throw std::bad_alloc();
  madvise(array, array_bytes, MADV_HUGEPAGE);
  share_out([=](std::size_t first, std::size_t end) {
    std::fill(array + first, array + end, _mm256_set1_epi64x(value));
  });
  return {array, std::free};
}

/// Writes the sums of the inputs, or else only their total, to the first place of the stretch.
template <int Inputs, Stores Kind>
void sweep(Block *out, const Block *a, const Block *b, std::size_t first, std::size_t end) {
  Block total{};
  for (std::size_t i = first; i < end; ++i) {
    const Block sum = Inputs == 2 ? a[i] + b[i] : a[i];
    if constexpr (Kind == Stores::streaming)
      _mm256_stream_si256(out + i, sum);
    else if constexpr (Kind == Stores::cached)
      out[i] = sum;
    else
      total += sum;
  }
  if constexpr (Kind == Stores::none)
    out[first] = total;
  _mm_sfence();
}

// Runs are only counted until the wait, so that a whole batch shares the cost of starting threads.
int pending_runs = 0;
std::function<void(std::size_t first, std::size_t end)> pending_sweep;

template <int Inputs, Stores Kind> Problem prepare() {
  const auto out = array_of(0);
  const auto a = array_of(1);
  const auto b = array_of(1);
  pending_sweep = [=](std::size_t first, std::size_t end) {
    sweep<Inputs, Kind>(out.get(), a.get(), b.get(), first, end);
  };
  return {[] { ++pending_runs; },
          [=] {
            Block total{};
            for (std::size_t i = 0; i < blocks; ++i)
              total += out.get()[i];
            return total[0] == Inputs * blocks;
          }};
}

/// Enough independent sums to keep a core's vector units busy. Each tends to 2.
template <typename Vector> [[gnu::always_inline]] inline bool multiply_and_add(std::size_t rounds) {
  constexpr int count = 10;
  Vector sums[count];
  for (int index = 0; index < count; ++index)
    sums[index] = Vector{} + static_cast<float>(index);
  for (std::size_t round = 0; round < rounds; ++round)
    for (Vector &sum : sums)
      sum = sum * 0.5F + 1;
  Vector total{};
  for (const Vector &sum : sums)
    total += sum;
  return __builtin_reduce_min(total) == 2 * count;
}

[[gnu::target("avx512f")]] bool multiply_and_add_widely(std::size_t rounds) {
  return multiply_and_add<__m512>(rounds);
}

Problem prepare_arithmetic() {
  const auto finished = std::make_shared<std::atomic<std::size_t>>();
  pending_sweep = [=](std::size_t first, std::size_t end) {
    if (__builtin_cpu_supports("avx512f") ? multiply_and_add_widely(end - first)
                                          : multiply_and_add<__m256>(end - first))
      *finished += end - first;
  };
  return {[] { ++pending_runs; }, [=] { return *finished == blocks; }};
}

} // namespace

std::string device_name() { return "bare loops, " + std::to_string(threads()) + " threads"; }

void wait() {
  share_out([](std::size_t first, std::size_t end) {
    for (int run = 0; run < pending_runs; ++run)
      pending_sweep(first, end);
  });
  pending_runs = 0;
}

const std::vector<Benchmark> benchmarks = {
    {"read_one", "runtime", prepare<1, Stores::none>},
    {"read_two", "runtime", prepare<2, Stores::none>},
    {"copy", "runtime", prepare<1, Stores::cached>},
    {"copy_streaming", "runtime", prepare<1, Stores::streaming>},
    {"add", "runtime", prepare<2, Stores::cached>},
    {"add_streaming", "runtime", prepare<2, Stores::streaming>},
    {"arithmetic", "runtime", prepare_arithmetic},
};

} // namespace bench
