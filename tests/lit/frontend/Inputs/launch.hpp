// As much of a SYCL header as the plugin needs to see.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/kernel.hpp>

namespace sycl {

template <typename Function> struct Body {
  void operator()() const { function(static_cast<int>(__scythe_global_id(0))); }
  Function function;
};

template <typename Name = Body<void>, scythe::abi::KernelKind Kind = scythe::abi::KernelKind::nd_range,
          int Dimensions = 1, typename Function>
void launch(Function) {
  scythe::abi::KernelOf<Name, Body<Function>, Kind, Dimensions>::get();
}

template <typename T> struct device_global {
  T value;
};

} // namespace sycl
