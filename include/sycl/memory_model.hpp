// Memory orders, memory scopes and fences.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL

enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };

inline constexpr auto memory_order_relaxed = memory_order::relaxed;
inline constexpr auto memory_order_acquire = memory_order::acquire;
inline constexpr auto memory_order_release = memory_order::release;
inline constexpr auto memory_order_acq_rel = memory_order::acq_rel;
inline constexpr auto memory_order_seq_cst = memory_order::seq_cst;

enum class memory_scope { work_item, sub_group, work_group, device, system };

inline constexpr auto memory_scope_work_item = memory_scope::work_item;
inline constexpr auto memory_scope_sub_group = memory_scope::sub_group;
inline constexpr auto memory_scope_work_group = memory_scope::work_group;
inline constexpr auto memory_scope_device = memory_scope::device;
inline constexpr auto memory_scope_system = memory_scope::system;

namespace detail {

// The builtins number their enumerators in the same order.
SCYTHE_INLINE constexpr scythe::abi::Order to_abi(memory_order order) {
  return static_cast<scythe::abi::Order>(order);
}
SCYTHE_INLINE constexpr scythe::abi::Scope to_abi(memory_scope scope) {
  return static_cast<scythe::abi::Scope>(scope);
}

} // namespace detail

inline void atomic_fence(memory_order order, memory_scope scope) noexcept {
  __scythe_fence(detail::to_abi(order), detail::to_abi(scope));
}

SCYTHE_END_SYCL
