// Makes a kernel known by its name before it is ever launched.
#pragma once

#include <scythe/abi/kernel.hpp>
#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Its address stands for the kernel name.
template <typename Name> struct NameKey {
  static inline char key;
};

/// Lists the kernel for as long as its library is loaded.
class SCYTHE_API KernelListing {
public:
  KernelListing(const void *name, const scythe::abi::Kernel &kernel, bool takes_handler) noexcept;
  KernelListing(const KernelListing &) = delete;
  KernelListing &operator=(const KernelListing &) = delete;
  ~KernelListing();

private:
  const void *name_;
  const scythe::abi::KernelKey *key_;
};

template <typename Name, typename Compiled, bool TakesHandler> struct Listed {
  static inline const KernelListing listing{&NameKey<Name>::key, Compiled::get(), TakesHandler};
};

} // namespace detail
SCYTHE_END_SYCL
