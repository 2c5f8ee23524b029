// Kernels by their names, whether or not they have been launched.
#pragma once

#include "runtime/kernels/registry.hpp"

namespace scythe::runtime {

/// Several kernels may share a name, as when one function object is launched in several ways.
class NamedKernel {
public:
  std::string name;
  bool takes_handler = false;
  /// Null unless it was made from a native kernel.
  std::shared_ptr<NativeKey> native;

  /// The first of them. Throws if their library has been unloaded.
  abi::Kernel kernel() const;

private:
  friend class KernelNames;
  std::vector<abi::Kernel> kernels_;
};

class KernelNames {
public:
  static void add(const void *name, const abi::Kernel &kernel, bool takes_handler);
  static void remove(const void *name, const abi::KernelKey *key);

  /// It is not listed.
  static std::shared_ptr<NamedKernel> adopt(std::uintptr_t function);

  /// Null if no kernel has that name.
  static std::shared_ptr<NamedKernel> find(const void *name);
  static std::vector<std::shared_ptr<NamedKernel>> all();
};

} // namespace scythe::runtime
