#include "backends/cpu/kernel_run.hpp"

#include "backends/cpu/machine.hpp"
#include "backends/cpu/reference/work_group.hpp"
#include "backends/cpu/threads/workspace.hpp"

#include <xmmintrin.h>

#include <climits>

namespace scythe::backend::cpu {
namespace {

/// Cuts a `range` kernel's rows into even pieces: long enough to hide a group's cost, and many
/// enough to share well among the threads.
std::uint64_t range_group_size(const Launch &launch, unsigned threads, bool is_tuned) {
  constexpr std::uint64_t groups_per_thread = 32;
  // Tuned code streams only the cache lines that lie wholly within a piece. The reference path
  // keeps a record for each item.
  const std::uint64_t longest_piece = is_tuned ? 16384 : abi::max_work_group_size;
  const std::uint64_t row = launch.global_size[0];
  const std::uint64_t rows = launch.global_size[1] * launch.global_size[2];
  const std::uint64_t pieces =
      std::max(divide_up(row, longest_piece), divide_up(groups_per_thread * threads, rows));
  return round_up(divide_up(row, pieces), abi::cpu_range_group_multiple);
}

/// A processor may report the caches of its whole package, though a thread can use only the
/// nearest, or shares it with other virtual machines.
std::uint64_t dependable_cache_bytes(unsigned threads) {
  return std::min(last_level_cache_bytes(),
                  std::max<std::uint64_t>(32, 3 * std::uint64_t{threads}) * mib);
}

void run_tuned_groups(const KernelRun &run, Chunks &groups) {
  const abi::CpuKernel &code = *run.kernel->tuned;
  Workspace &workspace = Workspace::of_this_thread();
  void *local_memory = run.reserve_local_memory(workspace.local_memory);
  void *scratch = run.reserve_scratch(workspace.scratch);

  auto run_all = [&] {
    groups.for_each([&](std::uint64_t first, std::uint64_t last) {
      code.run(run.closure, &run.context, first, last, local_memory, scratch);
    });
    _mm_sfence();
  };
  if (code.stack_bytes <= borrowed_stack_bytes && workspace.has_roomy_stack())
    return run_all();
  workspace.large_fiber().start(
      [](void *body) noexcept { (*static_cast<decltype(run_all) *>(body))(); }, &run_all);
}

} // namespace

KernelRun::KernelRun(const Launch &launch, const void *closure, abi::ErrorRecord &error,
                     unsigned threads)
    : kernel(static_cast<const PreparedKernel *>(launch.kernel)), closure(closure),
      local_bytes(launch.local_bytes), last_gap(launch.last_gap) {
  std::array<std::size_t, 3> local_size{1, 1, 1};
  if (kernel->host.kind == abi::KernelKind::nd_range)
    local_size = launch.local_size;
  else if (kernel->host.kind == abi::KernelKind::range)
    local_size[0] = range_group_size(launch, threads, kernel->tuned != nullptr);

  for (unsigned axis = 0; axis < 3; ++axis) {
    context.global_size[axis] = launch.global_size[axis];
    context.global_offset[axis] = launch.global_offset[axis];
    context.local_size[axis] = local_size[axis];
    context.group_count[axis] = divide_up(launch.global_size[axis], local_size[axis]);
  }
  context.error = &error;
  context.cache_bytes = dependable_cache_bytes(threads);
  context.globals = kernel->globals.data();
}

std::uint64_t KernelRun::units() const {
  return context.group_count[0] * context.group_count[1] * context.group_count[2];
}

unsigned KernelRun::max_threads() const {
  const bool needs_fibers =
      kernel->tuned == nullptr && kernel->host.kind == abi::KernelKind::nd_range;
  return needs_fibers ? max_reference_threads : UINT_MAX;
}

void KernelRun::run(Chunks &groups) const noexcept {
  attempt([&] {
    if (kernel->tuned != nullptr)
      run_tuned_groups(*this, groups);
    else
      run_reference_groups(*this, groups);
  });
}

void *KernelRun::reserve_local_memory(Buffer &buffer) const {
  constexpr std::size_t margin = abi::cpu_local_memory_margin;
  static_assert(margin % abi::cpu_memory_alignment == 0);
  const std::size_t bytes = kernel->static_local_bytes + local_bytes;
  return buffer.reserve(margin + bytes + margin, abi::cpu_memory_alignment) + margin;
}

void *KernelRun::reserve_scratch(Buffer &buffer) const {
  const std::uint64_t *size = context.local_size;
  const std::uint64_t items = round_up(size[0] * size[1] * size[2], abi::max_sub_group_size);
  return buffer.reserve(items * kernel->tuned->scratch_bytes_per_item, abi::cpu_memory_alignment);
}

void KernelRun::fail(std::string_view message) const {
  abi::ErrorRecord &record = *context.error;
  if (std::atomic_ref(record.raised).exchange(1) == 0)
    record.message[message.copy(record.message, sizeof record.message - 1)] = '\0';
}

} // namespace scythe::backend::cpu
