// Chooses code in a kernel by the design of its device.
//
// One PTX text serves many designs, so the choice is made when the kernel runs, and every branch
// must compile for every target.
#pragma once

#include <sycl/ext/oneapi/device_global.hpp>
#include <sycl/info/architecture.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

using ext::oneapi::experimental::arch_category;
using ext::oneapi::experimental::architecture;

/// The runtime gives each device's copy its value.
extern SCYTHE_API ext::oneapi::experimental::device_global<architecture> running_architecture;

constexpr arch_category category_of(architecture design) {
  return static_cast<arch_category>(static_cast<std::uint64_t>(design) >> 56);
}

/// Only GPUs of one maker have an order.
inline bool is_comparable_with(architecture design) {
  return category_of(design) <= arch_category::amd_gpu &&
         category_of(design) == category_of(running_architecture.get());
}

/// The rest of a chain of conditions, of which only the first that holds has its function called.
class ArchitectureChoice {
public:
  template <architecture... Designs, typename Function>
  ArchitectureChoice else_if_architecture_is(Function function) const {
    return choose(((running_architecture.get() == Designs) || ...), function);
  }
  template <arch_category... Categories, typename Function>
  ArchitectureChoice else_if_architecture_is(Function function) const {
    return choose(((category_of(running_architecture.get()) == Categories) || ...), function);
  }
  template <architecture First, architecture Last, typename Function>
  ArchitectureChoice else_if_architecture_is_between(Function function) const {
    return choose(is_comparable_with(First) && is_comparable_with(Last) &&
                      First <= running_architecture.get() && running_architecture.get() <= Last,
                  function);
  }

#define SCYTHE_COMPARISON(suffix, op)                                                              \
  template <architecture Design, typename Function>                                                \
  ArchitectureChoice else_if_architecture_is_##suffix(Function function) const {                   \
    return choose(is_comparable_with(Design) && running_architecture.get() op Design, function);   \
  }
  SCYTHE_COMPARISON(lt, <)
  SCYTHE_COMPARISON(le, <=)
  SCYTHE_COMPARISON(gt, >)
  SCYTHE_COMPARISON(ge, >=)
#undef SCYTHE_COMPARISON

  template <typename Function> void otherwise(Function function) const { choose(true, function); }

private:
  template <typename Function> ArchitectureChoice choose(bool holds, Function &function) const {
    if (is_open_ && holds)
      function();
    ArchitectureChoice rest;
    rest.is_open_ = is_open_ && !holds;
    return rest;
  }

  bool is_open_ = true;
};

} // namespace detail

namespace ext::oneapi::experimental {

#define SCYTHE_FIRST_CONDITION(name)                                                               \
  template <auto... Designs, typename Function> auto name(Function function) {                     \
    return sycl::detail::ArchitectureChoice().else_##name<Designs...>(function);                   \
  }
SCYTHE_FIRST_CONDITION(if_architecture_is)
SCYTHE_FIRST_CONDITION(if_architecture_is_between)
SCYTHE_FIRST_CONDITION(if_architecture_is_lt)
SCYTHE_FIRST_CONDITION(if_architecture_is_le)
SCYTHE_FIRST_CONDITION(if_architecture_is_gt)
SCYTHE_FIRST_CONDITION(if_architecture_is_ge)
#undef SCYTHE_FIRST_CONDITION

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
