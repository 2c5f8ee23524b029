// Lends a callable to the runtime for the length of one call.
#pragma once

#include <sycl/detail/config.hpp>

#include <memory>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Unlike `std::function`, it never allocates, and costs one tiny instantiation for each callable.
template <typename Result, typename Argument> class Callback {
public:
  template <typename Callable>
  explicit Callback(Callable *callable) noexcept
      : callable_(const_cast<void *>(static_cast<const void *>(callable))),
        invoke_([](void *erased, Argument argument) {
          return static_cast<Result>((*static_cast<Callable *>(erased))(argument));
        }) {}

  Result operator()(Argument argument) const { return invoke_(callable_, argument); }

private:
  void *callable_;
  Result (*invoke_)(void *, Argument);
};

} // namespace detail
SCYTHE_END_SYCL
