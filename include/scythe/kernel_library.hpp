// Lists the kernels and the named arrays of a library that <scythe/device.h> can load.
//
//   struct Arrays { const float *weights; };
//   void scale(sycl::nd_item<1> item, const Arrays &arrays, float *values, int count) { ... }
//   void sum(sycl::nd_item<1> item, const float *values, float *total) { ... }
//
//   SCYTHE_KERNEL_LIBRARY(Arrays, SCYTHE_ARRAY(weights),
//                         SCYTHE_KERNEL(scale, 256), SCYTHE_FIXED_KERNEL(sum, 64));
//
// Build it with `scythe++ -shared -fPIC`.
#pragma once

#include <scythe/abi/library.hpp>
#include <sycl/sycl.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

/// Once in a library, outside any namespace. `Arrays` is a struct of pointers, or `void`.
#define SCYTHE_KERNEL_LIBRARY(Arrays, ...)                                                         \
  using ScytheArrays = Arrays;                                                                     \
  static constexpr ::scythe::abi::LibraryEntry scythe_entries[] = {__VA_ARGS__};                   \
  static_assert(::scythe::library::lists_every_array<Arrays>(scythe_entries),                      \
                "every member of " #Arrays " must be a pointer, listed by SCYTHE_ARRAY");          \
  static_assert(::scythe::library::has_distinct_names(scythe_entries), "a name is listed twice");  \
  __asm__(SCYTHE_LIBRARY_NOTE);                                                                    \
  extern "C" SCYTHE_API const ::scythe::abi::Library scythe_kernel_library = {                     \
      ::scythe::abi::library_magic, ::scythe::abi::library_version, ::std::size(scythe_entries),   \
      scythe_entries}

#define SCYTHE_ARRAY(member)                                                                       \
  ::scythe::library::array<decltype(ScytheArrays::member)>(#member, offsetof(ScytheArrays, member))

/// A device that allows less than the preferred size gets less.
#define SCYTHE_KERNEL(function, preferred_size)                                                    \
  ::scythe::library::kernel<ScytheArrays, &function, (preferred_size), false>(#function)

#define SCYTHE_FIXED_KERNEL(function, size)                                                        \
  ::scythe::library::kernel<ScytheArrays, &function, (size), true>(#function)

namespace scythe::library {

/// An argument may be less aligned than its type, as those of `ctypes` are.
template <typename T> T read(const void *from) {
  struct {
    unsigned char bytes[sizeof(T)];
  } copy;
  __builtin_memcpy(&copy, from, sizeof copy);
  return __builtin_bit_cast(T, copy);
}

template <typename Arrays> Arrays read_arrays(const void *const *bound) {
  const void *pointers[sizeof(Arrays) / sizeof(void *)];
  for (const void *&pointer : pointers)
    pointer = __atomic_load_n(bound++, __ATOMIC_RELAXED);
  return read<Arrays>(static_cast<const void *>(pointers));
}

/// The kernel's name in SYCL.
template <auto Function> struct Kernel;

/// `Arrays` is void for a kernel that does not take them.
template <auto Function, typename Arrays, typename... Parameters> struct Launcher {
  static_assert((std::is_trivially_copyable_v<Parameters> && ...),
                "a kernel's arguments must be plain values; only the library's arrays are taken "
                "by const reference, straight after the nd_item");

  template <typename... Values>
  SCYTHE_INLINE static void submit(::sycl::queue &queue, ::sycl::nd_range<1> space,
                                   Values... values) {
    queue.parallel_for<Kernel<Function>>(
        space, [=](::sycl::nd_item<1> item) { Function(item, values...); });
  }

  template <std::size_t... Index>
  static void launch(::sycl::queue &queue, std::size_t global_size, std::size_t local_size,
                     [[maybe_unused]] const void *const *arrays,
                     [[maybe_unused]] void *const *arguments) {
    const ::sycl::nd_range<1> space(global_size, local_size);
    if constexpr (std::is_void_v<Arrays>)
      submit(queue, space, read<Parameters>(arguments[Index])...);
    else
      submit(queue, space, read_arrays<Arrays>(arrays), read<Parameters>(arguments[Index])...);
  }

  template <std::size_t... Index> static constexpr auto launcher(std::index_sequence<Index...>) {
    return &launch<Index...>;
  }

  /// With a spare, because an array cannot be empty.
  static constexpr abi::LibraryParameter parameters[] = {
      {sizeof(Parameters), std::is_pointer_v<Parameters>}..., {}};
  static constexpr abi::LibraryKernel description = {
      launcher(std::index_sequence_for<Parameters...>()), &::sycl::get_kernel_id<Kernel<Function>>,
      parameters, sizeof...(Parameters), !std::is_void_v<Arrays>};
};

template <auto Function, typename Arrays, typename... Parameters>
struct LauncherFor : Launcher<Function, void, Parameters...> {};
template <auto Function, typename Arrays, typename... Parameters>
struct LauncherFor<Function, Arrays, const Arrays &, Parameters...>
    : Launcher<Function, Arrays, Parameters...> {};

template <typename Arrays, auto Function, typename Item, typename... Parameters>
constexpr const abi::LibraryKernel *describe(void (*)(Item, Parameters...)) {
  static_assert(std::is_same_v<std::decay_t<Item>, ::sycl::nd_item<1>>,
                "a kernel's first parameter must be a sycl::nd_item<1>");
  return &LauncherFor<Function, Arrays, Parameters...>::description;
}

template <typename Arrays, auto Function, std::uint32_t Size, bool IsFixed>
constexpr abi::LibraryEntry kernel(const char *name) {
  static_assert(Size != 0, "a work-group cannot be empty");
  using Kind = abi::LibraryEntry::Kind;
  return {name, describe<Arrays, Function>(Function), IsFixed ? Kind::fixed_kernel : Kind::kernel,
          Size};
}

template <typename Member> constexpr abi::LibraryEntry array(const char *name, std::size_t offset) {
  static_assert(std::is_pointer_v<Member>, "an array must be a pointer");
  return {name, nullptr, abi::LibraryEntry::Kind::array,
          static_cast<std::uint32_t>(offset / sizeof(void *))};
}

template <typename Arrays, std::size_t Count>
constexpr bool lists_every_array(const abi::LibraryEntry (&entries)[Count]) {
  std::size_t bytes = 0;
  for (const abi::LibraryEntry &entry : entries)
    bytes += entry.kind == abi::LibraryEntry::Kind::array ? sizeof(void *) : 0;
  if constexpr (std::is_void_v<Arrays>)
    return bytes == 0;
  else
    return bytes == sizeof(Arrays);
}

/// An array may share its name with a kernel.
template <std::size_t Count>
constexpr bool has_distinct_names(const abi::LibraryEntry (&entries)[Count]) {
  using Kind = abi::LibraryEntry::Kind;
  for (std::size_t i = 0; i < Count; ++i)
    for (std::size_t j = 0; j < i; ++j)
      if (__builtin_strcmp(entries[i].name, entries[j].name) == 0 &&
          (entries[i].kind == Kind::array) == (entries[j].kind == Kind::array))
        return false;
  return true;
}

} // namespace scythe::library
