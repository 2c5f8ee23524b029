// Kernel attributes, launches through pointers, and kernel libraries that are loaded at run time.
#pragma once

#include <dpct/device.hpp>
#include <dpct/dims.hpp>
#include <scythe/compat/arguments.hpp>
#include <scythe/compat/kernel.hpp>

namespace dpct {

#include <scythe/compat/names/kernel.inc>

namespace detail {

template <typename Wrapper, std::size_t... I>
void call_with(Wrapper *wrapper, void **arguments, std::index_sequence<I...>) {
  [[maybe_unused]] const ::scythe::compat::args_selector<sizeof...(I), 0, Wrapper> passed(arguments,
                                                                                          nullptr);
  wrapper(passed.template get<I>()...);
}

template <typename Result, typename... Parameters>
void call_erased(const void *wrapper, void **arguments) {
  detail::call_with(reinterpret_cast<Result (*)(Parameters...)>(const_cast<void *>(wrapper)),
                    arguments, std::index_sequence_for<Parameters...>());
}

} // namespace detail

/// `pointer<<<grid, block, bytes, stream>>>(...)` and `cudaLaunchKernel`, for a kernel's wrapper.
class kernel_launcher : public ::scythe::compat::PendingLaunch {
public:
  template <typename Wrapper, typename... Args, SCYTHE_IF(std::is_invocable_v<Wrapper *, Args...>)>
  static void launch(Wrapper *wrapper, dim3 grid, dim3 block, unsigned local_bytes, queue_ptr queue,
                     Args... arguments) {
    prepare(grid, block, local_bytes, queue);
    wrapper(arguments...);
  }

  template <typename Result, typename... Parameters>
  static void launch(Result (*wrapper)(Parameters...), dim3 grid, dim3 block, void **arguments,
                     unsigned local_bytes, queue_ptr queue) {
    prepare(grid, block, local_bytes, queue);
    detail::call_with(wrapper, arguments, std::index_sequence_for<Parameters...>());
  }

  /// The wrapper must have been through `wrapper_register`.
  static void launch(const void *wrapper, dim3 grid, dim3 block, void **arguments,
                     unsigned local_bytes, queue_ptr queue) {
    prepare(grid, block, local_bytes, queue);
    call(wrapper, arguments);
  }

private:
  static void prepare(const sycl::range<3> &grid, const sycl::range<3> &block, unsigned local_bytes,
                      queue_ptr queue) {
    _que = queue != nullptr ? queue : &get_in_order_queue();
    _nr = {grid * block, block};
    _local_mem_size = local_bytes;
  }
};

template <typename Pointer> class wrapper_register;

/// Notes a wrapper's type, so that it can be launched after a cast to `void *`.
template <typename Result, typename... Parameters>
class wrapper_register<Result (*)(Parameters...)> {
  using Pointer = Result (*)(Parameters...);

public:
  wrapper_register(Pointer wrapper) : wrapper_(wrapper) {
    kernel_launcher::remember(reinterpret_cast<const void *>(wrapper),
                              detail::call_erased<Result, Parameters...>);
  }

  Pointer get() const noexcept { return wrapper_; }
  operator Pointer() const noexcept { return wrapper_; }

private:
  Pointer wrapper_;
};

template <typename Result, typename... Parameters>
wrapper_register(Result (*)(Parameters...)) -> wrapper_register<Result (*)(Parameters...)>;

} // namespace dpct
