// How headers name a kernel, to the compiler and to the runtime.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scythe::abi {

/// A kernel's identity is the address of its key. The runtime caches its own record there.
struct KernelKey {
  void *record;
};

enum class KernelKind : std::uint32_t { single_task, range, nd_range };

/// Runs one work-item, which learns its position from the builtins.
using KernelEntry = void (*)(const void *closure);

/// What is known of a kernel even if no lowering saw it.
struct Kernel {
  KernelKey *key;
  KernelEntry entry;
  /// A function signature that ends in "Name = <the kernel's name>]".
  const char *signature;
  std::uint32_t closure_size;
  std::uint32_t closure_alignment;
  KernelKind kind;
  std::uint32_t dimensions;
};

#ifdef __SCYTHE_PLUGIN__
/// Tells the plugin of a kernel. It removes the call.
extern "C" void __scythe_mark_kernel(KernelKey *key, KernelEntry entry, std::size_t closure_size,
                                     std::size_t closure_alignment, KernelKind kind,
                                     std::uint32_t dimensions) noexcept;
#define SCYTHE_COMPILER_TAG
#else
// Another compiler numbers lambdas differently, so its keys must never merge with ours.
#define SCYTHE_COMPILER_TAG [[gnu::abi_tag("scythe_host_only")]]
#endif

/// The plugin passes the arguments of `[[sycl::device_has]]` through this.
template <typename... Aspects> constexpr __uint128_t aspect_bits(Aspects... listed) {
  return (__uint128_t{0} | ... | (__uint128_t{1} << static_cast<int>(listed)));
}

template <typename Name> constexpr const char *signature_naming() { return __PRETTY_FUNCTION__; }

/// Makes a kernel of `Body`, a function object that takes no arguments.
template <typename Name, typename Body, KernelKind Kind, int Dimensions>
struct SCYTHE_COMPILER_TAG KernelOf {
  static inline KernelKey key{};

  static void entry(const void *closure) { (*static_cast<const Body *>(closure))(); }

  static Kernel get() {
#ifdef __SCYTHE_PLUGIN__
    __scythe_mark_kernel(&key, &entry, sizeof(Body), alignof(Body), Kind, Dimensions);
#endif
    return {&key, &entry, signature_naming<Name>(), sizeof(Body), alignof(Body), Kind, Dimensions};
  }
};

#undef SCYTHE_COMPILER_TAG

} // namespace scythe::abi
