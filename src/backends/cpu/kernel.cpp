#include "backends/cpu/kernel.hpp"

#include "backends/cpu/limits.hpp"

#include <scythe/abi/reference_image.hpp>

#include <cstdio>
#include <cstring>
#include <mutex>
#include <set>

namespace scythe::backend::cpu {
namespace {

constexpr unsigned lowest_tuned_level = 3;
/// The rest of the stack is for spills and for the C library.
constexpr std::size_t max_private_bytes = large_stack_bytes - 1 * mib;

struct Candidate {
  const abi::KernelDescriptor *descriptor = nullptr;
  const abi::CpuKernel *code = nullptr;
  std::size_t static_local_bytes = 0;
  /// No less than one work-item has, by the account of an image that was considered.
  std::size_t private_bytes = 0;
  /// Why there is no code.
  std::string obstacle;
};

bool prefers_reference_path(const abi::KernelDescriptor &descriptor) {
  return (descriptor.flags & abi::prefers_reference_path) != 0 &&
         (descriptor.flags & abi::expects_lockstep) == 0;
}

/// Makes `best` this registration's code for `target`, unless it has none or `best` is as good.
void consider(const KernelRegistration &registration, const std::string &target, Candidate &best) {
  const abi::KernelDescriptor &descriptor = registration.descriptor();
  if (best.code != nullptr &&
      (!prefers_reference_path(*best.descriptor) || prefers_reference_path(descriptor)))
    return;

  for (std::uint32_t index = 0; index < registration.module->image_count; ++index) {
    const abi::Image &image = registration.module->images[index];
    const abi::KernelCode &entry = descriptor.code[index];
    if (image.target != target)
      continue;
    if (entry.unsupported != nullptr || image.data == nullptr) {
      best.obstacle = entry.unsupported != nullptr ? entry.unsupported : best.obstacle;
      continue;
    }
    const abi::CpuKernel &code =
        static_cast<const abi::CpuKernel *>(image.data)[registration.index];
    best.private_bytes = code.stack_bytes + code.scratch_bytes_per_item;
    if (code.stack_bytes > max_private_bytes)
      best.obstacle = "its vector code needs " + std::to_string(code.stack_bytes) +
                      " bytes of private memory, and the limit is " +
                      std::to_string(max_private_bytes);
    else if (code.run != nullptr)
      best = {&descriptor, &code, entry.static_local_bytes, best.private_bytes, {}};
  }
}

Candidate find_tuned_code(std::span<const KernelRegistration> registrations, unsigned top_level) {
  Candidate best;
  if (registrations.empty()) {
    best.obstacle = "it was not compiled by scythe++ with its plugin";
    return best;
  }
  best.descriptor = &registrations.front().descriptor();
  best.obstacle = top_level < lowest_tuned_level
                      ? "this processor lacks AVX2"
                      : "-fsycl-targets= named no level up to " + level_name(top_level);
  for (unsigned level = top_level; level >= lowest_tuned_level; --level)
    for (const KernelRegistration &registration : registrations)
      consider(registration, level_name(level), best);
  return best;
}

/// Zero if it is small, or unknown.
std::size_t private_bytes_of_host_code(std::span<const KernelRegistration> registrations) {
  std::size_t most = 0;
  for (const auto &[module, index] : registrations)
    for (const abi::Image &image : std::span(module->images, module->image_count)) {
      std::uint64_t bytes = 0;
      if (std::string_view(image.target) == abi::reference_target)
        std::memcpy(&bytes, static_cast<const char *>(image.data) + index * sizeof bytes,
                    sizeof bytes);
      most = std::max(most, bytes);
    }
  return most;
}

/// Once for each obstacle, however many kernels it stops.
void announce_fallback(const std::string &kernel, const std::string &obstacle) {
  static std::mutex mutex;
  static auto &announced = *new std::set<std::string>; // Kernels can still start during exit.
  const std::lock_guard guard(mutex);
  if (announced.insert(obstacle).second)
    std::fprintf(stderr,
                 "scythe: kernel '%s' takes the CPU's slow reference path: %s\n"
                 "scythe: set SCYTHE_CPU_PATH=reference to take that path in silence\n",
                 kernel.c_str(), obstacle.c_str());
}

bool prefers_tuned_path(const Candidate &candidate, Path path) {
  if (path != Path::best)
    return path == Path::tuned;
  return candidate.descriptor == nullptr || !prefers_reference_path(*candidate.descriptor);
}

bool takes_tuned_path(const std::string &kernel, const Candidate &candidate, Path path) {
  if (path == Path::tuned && candidate.code == nullptr)
    throw Error(
        Error::Kind::kernel_not_supported,
        "kernel '" + kernel +
            "' cannot take the tuned path that SCYTHE_CPU_PATH demands: " + candidate.obstacle);
  if (!prefers_tuned_path(candidate, path))
    return false;
  if (candidate.code == nullptr)
    announce_fallback(kernel, candidate.obstacle);
  return candidate.code != nullptr;
}

} // namespace

std::unique_ptr<PreparedKernel> prepare_kernel(const abi::Kernel &host, std::string_view name,
                                               std::span<const KernelRegistration> registrations,
                                               const Settings &settings) {
  const Candidate candidate = find_tuned_code(registrations, settings.level);
  auto kernel = std::make_unique<PreparedKernel>();
  kernel->name = name;
  kernel->host = host;
  kernel->is_checked = settings.checks;
  kernel->descriptor = candidate.descriptor;
  kernel->max_work_group_size = abi::max_work_group_size;
  kernel->static_local_bytes = candidate.static_local_bytes;
  const std::size_t host_bytes = private_bytes_of_host_code(registrations);
  const bool is_tuned = candidate.code != nullptr && prefers_tuned_path(candidate, settings.path);
  if (const std::size_t bytes = is_tuned ? candidate.code->scratch_bytes_per_item : host_bytes;
      bytes > max_private_bytes)
    throw Error(Error::Kind::memory_allocation,
                "kernel '" + kernel->name + "': it needs " + std::to_string(bytes) +
                    " bytes of private memory, and the CPU allows a work-item " +
                    std::to_string(max_private_bytes) + "; keep large arrays in USM or a buffer");
  // Host code may keep more on the stack. Pages that it never touches cost nothing.
  kernel->item_stack_bytes =
      std::max(least_item_stack_bytes, 2 * std::max(host_bytes, candidate.private_bytes));
  if (takes_tuned_path(kernel->name, candidate, settings.path)) {
    kernel->tuned = candidate.code;
    kernel->private_bytes = candidate.code->stack_bytes;
  }
  // Of a kernel that was not lowered, nobody can tell.
  kernel->may_synchronise_groups =
      host.kind == abi::KernelKind::nd_range &&
      (candidate.code == nullptr || (candidate.descriptor->flags & abi::synchronises_groups) != 0);
  if (const abi::KernelDescriptor *descriptor = candidate.descriptor) {
    if (descriptor->sub_group_size != 0)
      kernel->sub_group_size = descriptor->sub_group_size;
    kernel->flushes_denormals = (descriptor->flags & abi::flushes_denormals) != 0;
    for (const abi::DeviceGlobal &global : std::span(descriptor->globals, descriptor->global_count))
      kernel->globals.push_back(global.host_address);
  }
  return kernel;
}

} // namespace scythe::backend::cpu
