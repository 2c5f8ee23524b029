#pragma once

#include "backends/cpu/limits.hpp"
#include "backends/cpu/settings.hpp"
#include "runtime/backend.hpp"

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/cpu_image.hpp>

namespace scythe::backend::cpu {

struct PreparedKernel final : Kernel {
  std::size_t max_resident_groups(std::size_t, std::size_t) const override {
    return max_root_groups;
  }

  std::string name;
  abi::Kernel host{};
  /// Null on the reference path.
  const abi::CpuKernel *tuned = nullptr;
  /// What a work-item gets on the reference path.
  std::size_t item_stack_bytes = 0;
  std::uint32_t sub_group_size = abi::max_sub_group_size;
  bool flushes_denormals = false;
  bool may_synchronise_groups = false;
  /// Whether every work-item must come to every meeting.
  bool is_checked = false;
  std::vector<void *> globals;
};

/// Chooses a kernel's path and, for the tuned path, the best image that this processor runs.
std::unique_ptr<PreparedKernel> prepare_kernel(const abi::Kernel &host, std::string_view name,
                                               std::span<const KernelRegistration> registrations,
                                               const Settings &settings);

} // namespace scythe::backend::cpu
