// Callables that score devices. The best score wins, and a negative one rules a device out.
#pragma once

#include <sycl/aspects.hpp>
#include <sycl/detail/callback.hpp>
#include <sycl/detail/handle.hpp>

#include <vector>

SCYTHE_BEGIN_SYCL

// Functions, as in DPC++, so that `use_gpu ? gpu_selector_v : cpu_selector_v` has a type.
SCYTHE_API int default_selector_v(const device &candidate);
SCYTHE_API int cpu_selector_v(const device &candidate);
SCYTHE_API int gpu_selector_v(const device &candidate);
SCYTHE_API int accelerator_selector_v(const device &candidate);

/// The base of selectors in SYCL 1.2.1.
class SCYTHE_API device_selector {
public:
  virtual ~device_selector() = default;
  virtual int operator()(const device &candidate) const = 0;
  virtual device select_device() const;
};

namespace detail {

using SelectorFunction = int (*)(const device &);

template <SelectorFunction Score> class StandardSelector : public device_selector {
public:
  int operator()(const device &candidate) const override { return Score(candidate); }
};

class SCYTHE_API AspectSelector {
public:
  AspectSelector(std::vector<aspect> required, std::vector<aspect> denied)
      : required_(std::move(required)), denied_(std::move(denied)) {}
  int operator()(const device &candidate) const;

private:
  std::vector<aspect> required_;
  std::vector<aspect> denied_;
};

} // namespace detail

class default_selector : public detail::StandardSelector<default_selector_v> {};
class cpu_selector : public detail::StandardSelector<cpu_selector_v> {};
class gpu_selector : public detail::StandardSelector<gpu_selector_v> {};
class accelerator_selector : public detail::StandardSelector<accelerator_selector_v> {};

inline detail::AspectSelector aspect_selector(const std::vector<aspect> &required,
                                              const std::vector<aspect> &denied = {}) {
  return {required, denied};
}

// Every type is deduced, or `aspect_selector({})` would ask for aspect 0.
template <typename First, typename... Rest, SCYTHE_IF(std::is_same_v<First, aspect>)>
detail::AspectSelector aspect_selector(First first, Rest... rest) {
  return {{first, rest...}, {}};
}

template <aspect... Aspects> detail::AspectSelector aspect_selector() { return {{Aspects...}, {}}; }

namespace detail {

template <typename T>
inline constexpr bool is_selector_v = std::is_invocable_r_v<int, const T &, const device &>;

/// Chooses among the devices of `within`, or among all if that is null. The first form knows the
/// standard selectors, and starts only the back ends that could satisfy them.
SCYTHE_API scythe::runtime::Device *best_device(SelectorFunction score, const context *within);
SCYTHE_API scythe::runtime::Device *best_device(Callback<int, const device &> score,
                                                const context *within);

template <typename Selector>
scythe::runtime::Device *choose_device(const Selector &selector, const context *within = nullptr) {
  if constexpr (std::is_convertible_v<const Selector &, SelectorFunction>) {
    return best_device(static_cast<SelectorFunction>(selector), within);
  } else if constexpr (std::is_same_v<Selector, cpu_selector>) {
    return best_device(cpu_selector_v, within);
  } else {
    const auto score = [&](const device &candidate) { return selector(candidate); };
    return best_device(Callback<int, const device &>(&score), within);
  }
}

} // namespace detail
SCYTHE_END_SYCL
