// The arguments of a kernel, as `cuLaunchKernel` passes them.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstddef>
#include <tuple>

namespace scythe::compat {

/// Either an array of pointers to arguments, or `extra`: pairs of a key and a value, which give one
/// buffer of arguments and its size, and end in a null key.
class SCYTHE_API PassedArguments {
public:
  PassedArguments(void **pointers, void **extra);

  /// Throws if that argument was not passed. `offset` is its place in a buffer.
  void *find(int index, std::size_t offset, std::size_t bytes) const;

private:
  void **pointers_;
  char *buffer_ = nullptr;
  std::size_t buffer_bytes_ = ~std::size_t{0};
};

template <int Leading, int Trailing, typename Signature> class args_selector;

/// The arguments are for the first `Leading` and the last `Trailing` parameters. Those between are
/// the ones that migration added.
template <int Leading, int Trailing, typename Result, typename... Parameters>
class args_selector<Leading, Trailing, Result(Parameters...)> {
public:
  static constexpr int params_num = sizeof...(Parameters);

  template <int I>
  using arg_type = std::tuple_element_t<(I < Leading ? I : I - Leading + params_num - Trailing),
                                        std::tuple<Parameters...>>;

  args_selector(void **pointers, void **extra) : passed_(pointers, extra) {}

  template <int I> arg_type<I> &get() const {
    return *static_cast<arg_type<I> *>(passed_.find(I, offset<I>(), sizeof(arg_type<I>)));
  }

private:
  template <int I> static constexpr std::size_t offset() {
    std::size_t taken = 0;
    if constexpr (I > 0)
      taken = offset<I - 1>() + sizeof(arg_type<I - 1>);
    constexpr std::size_t alignment = alignof(arg_type<I>);
    return (taken + alignment - 1) / alignment * alignment;
  }

  PassedArguments passed_;
};

} // namespace scythe::compat
