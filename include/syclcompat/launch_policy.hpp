// A launch's index space with any of its properties and its dynamic local memory.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/nd_range.hpp>
#include <syclcompat/dims.hpp>

namespace syclcompat::experimental {

namespace sycl_exp = sycl::ext::oneapi::experimental;

#define SCYTHE_PROPERTY_OPTION(name)                                                               \
  template <typename List> struct name {                                                           \
    using Props = List;                                                                            \
    template <typename... Values> name(Values... values) : props{values...} {}                     \
    List props;                                                                                    \
  };                                                                                               \
  template <typename... Values>                                                                    \
  name(Values... values) -> name<decltype(sycl_exp::properties{values...})>;
SCYTHE_PROPERTY_OPTION(kernel_properties)
SCYTHE_PROPERTY_OPTION(launch_properties)
#undef SCYTHE_PROPERTY_OPTION

/// The kernel gets a `char *` to so many bytes, after its other arguments.
struct local_mem_size {
  local_mem_size(std::size_t bytes = 0) : size(bytes) {}
  std::size_t size;
};

namespace detail {

template <template <typename> class Kind, typename Option> inline constexpr bool is_a_v = false;
template <template <typename> class Kind, typename List>
inline constexpr bool is_a_v<Kind, Kind<List>> = true;

/// The properties of the option of that kind, or none.
template <template <typename> class Kind> auto properties_in() {
  return sycl_exp::empty_properties_t();
}
template <template <typename> class Kind, typename First, typename... Rest>
auto properties_in([[maybe_unused]] const First &first, [[maybe_unused]] const Rest &...rest) {
  if constexpr (is_a_v<Kind, First>)
    return first.props;
  else
    return detail::properties_in<Kind>(rest...);
}

template <template <typename> class Kind, typename... Options>
using PropertiesIn = decltype(detail::properties_in<Kind>(std::declval<Options>()...));

template <typename... Options>
inline constexpr int local_sizes_v = (0 + ... + std::is_same_v<Options, local_mem_size>);

template <typename Space> inline constexpr bool has_groups_v = false;
template <int D> inline constexpr bool has_groups_v<sycl::nd_range<D>> = true;

} // namespace detail

template <typename Range, typename KProps, typename LProps, bool LocalMem> class launch_policy {
  static_assert(detail::has_groups_v<Range> || !LocalMem,
                "local memory needs work-groups: give an nd_range, or a grid and a block");
  using Extent = sycl::range<Range::dimensions>;

public:
  using RangeT = Range;
  using KPropsT = KProps;
  using LPropsT = LProps;
  static constexpr bool HasLocalMem = LocalMem;

  template <typename... Options>
  launch_policy(Range space, Options... options)
      : space_(space), kernel_(detail::properties_in<kernel_properties>(options...)),
        launch_(detail::properties_in<launch_properties>(options...)),
        local_bytes_((std::size_t{0} + ... + bytes_in(options))) {
    constexpr int kernel_lists = (0 + ... + detail::is_a_v<kernel_properties, Options>);
    constexpr int launch_lists = (0 + ... + detail::is_a_v<launch_properties, Options>);
    static_assert((kernel_lists != 0) + (launch_lists != 0) + LocalMem == sizeof...(Options),
                  "after its range a launch_policy takes at most one each of kernel_properties, "
                  "launch_properties and local_mem_size");
  }
  template <typename... Options>
  launch_policy(dim3 extent, Options... options) : launch_policy(Range(extent), options...) {}
  template <typename... Options>
  launch_policy(dim3 grid, dim3 block, Options... options)
      : launch_policy(Extent(grid), Extent(block), options...) {}
  template <typename... Options>
  launch_policy(Extent grid, Extent block, Options... options)
      : launch_policy(Range(grid * block, block), options...) {}

  Range get_range() const { return space_; }
  KProps get_kernel_properties() const { return kernel_; }
  LProps get_launch_properties() const { return launch_; }
  std::size_t get_local_mem_size() const { return local_bytes_; }

private:
  static std::size_t bytes_in(local_mem_size option) { return option.size; }
  template <typename Other> static std::size_t bytes_in(const Other &) { return 0; }

  Range space_;
  KProps kernel_;
  LProps launch_;
  std::size_t local_bytes_;
};

#define SCYTHE_POLICY(...)                                                                         \
  launch_policy<__VA_ARGS__, detail::PropertiesIn<kernel_properties, Options...>,                  \
                detail::PropertiesIn<launch_properties, Options...>,                               \
                detail::local_sizes_v<Options...> != 0>
template <typename Range, typename... Options>
launch_policy(Range, Options...)->SCYTHE_POLICY(Range);
template <int D, typename... Options>
launch_policy(sycl::range<D>, sycl::range<D>, Options...)->SCYTHE_POLICY(sycl::nd_range<D>);
template <typename... Options> launch_policy(dim3, Options...)->SCYTHE_POLICY(sycl::range<3>);
template <typename... Options>
launch_policy(dim3, dim3, Options...)->SCYTHE_POLICY(sycl::nd_range<3>);
#undef SCYTHE_POLICY

} // namespace syclcompat::experimental
