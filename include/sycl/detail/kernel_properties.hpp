// Gives a kernel's properties their effect: some in the compiler, the others in the handler.
#pragma once

#include <sycl/detail/local_memory.hpp>
#include <sycl/ext/oneapi/experimental/use_root_sync_prop.hpp>
#include <sycl/ext/oneapi/kernel_properties/properties.hpp>
#include <sycl/ext/oneapi/work_group_scratch_memory.hpp>

SCYTHE_BEGIN_SYCL

class kernel;

namespace detail {

namespace experimental = ext::oneapi::experimental;

// The launch will be refused unless it meets these.
SCYTHE_API void require_aspect(handler &commands, aspect feature);
SCYTHE_API void limit_work_group_size(handler &commands, const std::array<std::size_t, 3> &by_axis);
SCYTHE_API void limit_work_items(handler &commands, std::size_t per_group);
SCYTHE_API void require_resident_groups(handler &commands);

template <typename Key, std::size_t... Sizes>
using SizesProperty = experimental::property_value<Key, SizeConstant<Sizes>...>;

// The plugin finds a kernel's attributes on the library functions that it calls, too.

template <typename Value> void mark_kernel(const Value *) {}

#ifdef __SCYTHE_PLUGIN__
template <std::uint32_t Size>
[[sycl::reqd_sub_group_size(Size)]] void
mark_kernel(const experimental::sub_group_size_key::value_t<Size> *) {}
template <std::size_t X>
[[sycl::reqd_work_group_size(X)]] void
mark_kernel(const SizesProperty<experimental::work_group_size_key, X> *) {}
template <std::size_t X, std::size_t Y>
[[sycl::reqd_work_group_size(X, Y)]] void
mark_kernel(const SizesProperty<experimental::work_group_size_key, X, Y> *) {}
template <std::size_t X, std::size_t Y, std::size_t Z>
[[sycl::reqd_work_group_size(X, Y, Z)]] void
mark_kernel(const SizesProperty<experimental::work_group_size_key, X, Y, Z> *) {}
template <aspect... Aspects>
[[sycl::device_has(Aspects...)]] void
mark_kernel(const experimental::device_has_key::value_t<Aspects...> *) {}
#endif

template <typename Value> void tell_handler(handler &, const Value *) {}

template <aspect... Aspects>
void tell_handler([[maybe_unused]] handler &commands,
                  const experimental::device_has_key::value_t<Aspects...> *) {
  (detail::require_aspect(commands, Aspects), ...);
}

template <std::size_t... Sizes>
void tell_handler(handler &commands,
                  const SizesProperty<experimental::max_work_group_size_key, Sizes...> *) {
  std::array<std::size_t, 3> by_axis{1, 1, 1};
  std::size_t axis = sizeof...(Sizes);
  ((by_axis[--axis] = Sizes), ...);
  detail::limit_work_group_size(commands, by_axis);
}

template <std::size_t Size>
void tell_handler(handler &commands,
                  const SizesProperty<experimental::max_linear_work_group_size_key, Size> *) {
  detail::limit_work_items(commands, Size);
}

inline void tell_handler(handler &commands, const experimental::use_root_sync_key::value_t *) {
  detail::require_resident_groups(commands);
}

/// The properties that a function object has of its own.
template <typename Kernel, typename = void> struct Embedded {
  using List = Properties<>;
  static List in(const Kernel &) { return {}; }
};

template <typename Kernel>
using ResultOfGet =
    std::decay_t<decltype(std::declval<Kernel &>().get(experimental::properties_tag()))>;

template <typename Kernel>
struct Embedded<Kernel, std::enable_if_t<experimental::is_property_list_v<ResultOfGet<Kernel>>>> {
  using List = ResultOfGet<Kernel>;
  // Older programs leave `get` without `const`.
  static List in(const Kernel &kernel) {
    return const_cast<Kernel &>(kernel).get(experimental::properties_tag());
  }
};

template <typename Kernel>
inline constexpr bool embeds_properties_v =
    !std::is_same_v<typename Embedded<Kernel>::List, Properties<>>;

template <bool HasScratch> struct ScratchPlace {
  void publish() const {}
};
template <> struct ScratchPlace<true> {
  SCYTHE_INLINE void publish() const { scratch_offset() = offset; }
  std::size_t offset;
};

/// A kernel whose properties are in effect. One that is `void` has none.
template <typename Kernel, typename... Values>
struct Marked : ScratchPlace<occurrences_v<experimental::work_group_scratch_size, Values...> != 0> {
  template <typename... Args>
  SCYTHE_INLINE auto operator()(Args &&...args) const
      -> decltype(std::declval<const Kernel &>()(std::forward<Args>(args)...)) {
    (detail::mark_kernel(static_cast<const Values *>(nullptr)), ...);
    this->publish();
    return kernel(std::forward<Args>(args)...);
  }

  Kernel kernel;
};

template <typename Value, typename Key = typename Value::key_t>
inline constexpr bool limits_groups_v =
    occurrences_v<Key, experimental::work_group_size_key, experimental::max_work_group_size_key,
                  experimental::max_linear_work_group_size_key> != 0;

/// Whether `Value` is the only one of its key that `Others` could have.
template <typename Value, typename... Others>
inline constexpr bool agrees_with_v =
    occurrences_v<typename Value::key_t, typename Others::key_t...> == 0 ||
    (occurrences_v<Value, Others...> != 0 && std::is_empty_v<Value>);

template <typename... Values, typename Kernel, typename Given, typename Own>
Marked<Kernel, Values...> mark(handler &commands, const Kernel &kernel,
                               [[maybe_unused]] const Given &given,
                               [[maybe_unused]] const Own &own) {
  (detail::tell_handler(commands, static_cast<const Values *>(nullptr)), ...);

  using Scratch = experimental::work_group_scratch_size;
  const auto reserve = [&](const auto &list) {
    const std::size_t bytes = list.template get_property<Scratch>().size;
    return ScratchPlace<true>{reserve_local_memory(commands, {1, 1, 1}, bytes, scratch_alignment)};
  };
  if constexpr (Given::template has_property<Scratch>())
    return {reserve(given), kernel};
  else if constexpr (Own::template has_property<Scratch>())
    return {reserve(own), kernel};
  else
    return {{}, kernel};
}

template <bool HasGroups, typename Kernel, typename... Given, typename... Own>
auto mark_with_both(handler &commands, const Kernel &kernel, const Properties<Given...> &given,
                    const Properties<Own...> &own) {
  static_assert((agrees_with_v<Given, Own...> && ...),
                "the launch and the kernel's get(properties_tag) give one property two values");
  return detail::mark<std::conditional_t<HasGroups || !limits_groups_v<Given>, Given, void>...,
                      std::conditional_t<HasGroups || !limits_groups_v<Own>, Own, void>...>(
      commands, kernel, given, own);
}

/// The kernel to launch in the place of `kernel`. `HasGroups` is false if the work-groups of the
/// launch are the library's own, and so no business of the kernel's.
template <bool HasGroups = true, typename Kernel, typename List>
decltype(auto) with_properties([[maybe_unused]] handler &commands, const Kernel &kernel,
                               [[maybe_unused]] const List &given) {
  if constexpr (std::is_same_v<List, Properties<>> && !embeds_properties_v<Kernel>)
    return kernel;
  else if constexpr (std::is_same_v<Kernel, sycl::kernel>)
    return detail::mark_with_both<true>(commands, 0, given, Properties<>()), kernel;
  else
    return detail::mark_with_both<HasGroups>(commands, kernel, given, Embedded<Kernel>::in(kernel));
}

/// The size of a hierarchical kernel's work-groups, if its launch gives none.
template <typename Kernel, typename Given> constexpr std::size_t implied_group_size(int dimension) {
  using Key = experimental::work_group_size_key;
  using Own = typename Embedded<Kernel>::List;
  if constexpr (Given::template has_property<Key>())
    return Given::template get_property<Key>()[dimension];
  else if constexpr (Own::template has_property<Key>())
    return Own::template get_property<Key>()[dimension];
  else
    return 1;
}

} // namespace detail
SCYTHE_END_SYCL
