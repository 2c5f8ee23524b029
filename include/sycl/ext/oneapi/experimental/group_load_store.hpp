// A group's work-items move a block of memory to their own variables, or back.
#pragma once

#include <sycl/ext/oneapi/properties.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/span.hpp>
#include <sycl/vec.hpp>

#include <iterator>

// NOLINTBEGIN(performance-unnecessary-value-param): iterators go by value, so that arrays decay
SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

/// Whether a work-item's elements lie side by side, or a whole group apart.
enum class data_placement_enum { blocked, striped };

struct data_placement_key : sycl::detail::PropertyKey {
  template <data_placement_enum Placement>
  using value_t =
      property_value<data_placement_key, std::integral_constant<data_placement_enum, Placement>>;
};
template <data_placement_enum Placement>
inline constexpr data_placement_key::value_t<Placement> data_placement{};
inline constexpr auto data_placement_blocked = data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped = data_placement<data_placement_enum::striped>;

struct contiguous_memory_key : sycl::detail::PropertyKey {
  using value_t = property_value<contiguous_memory_key>;
};
inline constexpr contiguous_memory_key::value_t contiguous_memory{};

struct full_group_key : sycl::detail::PropertyKey {
  using value_t = property_value<full_group_key>;
};
inline constexpr full_group_key::value_t full_group{};

struct alignment_key : sycl::detail::PropertyKey {
  template <int Bytes>
  using value_t = property_value<alignment_key, std::integral_constant<int, Bytes>>;
};
template <int Bytes> inline constexpr alignment_key::value_t<Bytes> alignment{};

} // namespace ext::oneapi::experimental

namespace detail::blocks {

namespace api = ext::oneapi::experimental;

template <typename Iterator> using ValueOf = typename std::iterator_traits<Iterator>::value_type;

template <typename T>
inline constexpr bool is_plain_v =
    std::is_trivially_copyable_v<T> && std::is_default_constructible_v<std::remove_const_t<T>>;

template <typename Group, typename Iterator, typename From, typename To, typename Properties>
using IfMovable = std::enable_if_t<
    is_group_v<Group> && api::is_property_list_v<Properties> &&
    std::is_base_of_v<std::random_access_iterator_tag,
                      typename std::iterator_traits<Iterator>::iterator_category> &&
    std::is_convertible_v<From, To> && is_plain_v<From> && is_plain_v<To>>;

template <typename Group, typename Iterator, typename T, typename Properties>
using IfLoadable = IfMovable<Group, Iterator, ValueOf<Iterator>, T, Properties>;
template <typename Group, typename Iterator, typename T, typename Properties>
using IfStorable = IfMovable<Group, Iterator, T, ValueOf<Iterator>, Properties>;

template <typename Properties> constexpr bool is_striped() {
  if constexpr (Properties::template has_property<api::data_placement_key>())
    return Properties::template get_property<api::data_placement_key>().value ==
           api::data_placement_enum::striped;
  else
    return false;
}

/// The first of a work-item's `Count` adjacent elements, with all that is known of its alignment.
template <std::size_t Count, typename Properties, typename Iterator>
Iterator start_of_run(Iterator block, std::ptrdiff_t item) {
  const Iterator start = block + item * static_cast<std::ptrdiff_t>(Count);
  if constexpr (Properties::template has_property<api::alignment_key>()) {
    constexpr std::size_t both =
        Properties::template get_property<api::alignment_key>().value | Count * sizeof(*block);
    return static_cast<Iterator>(__builtin_assume_aligned(start, both & -both));
  } else {
    return start;
  }
}

/// Calls `move(i, element)` for each of the work-item's elements. The barriers let a group store a
/// block with one placement and load it with the other.
template <std::size_t Count, typename Properties, typename Group, typename Iterator, typename Move>
void for_each_element(const Group &g, Iterator block, const Move &move) {
  static_assert(Count != dynamic_extent, "a group loads and stores only spans of a fixed size");
  static_assert(std::is_pointer_v<Iterator> ||
                    !Properties::template has_property<api::alignment_key>(),
                "a group load or store with the alignment property needs a pointer");
  constexpr bool striped = is_striped<Properties>();
  const auto step = static_cast<std::ptrdiff_t>(striped ? g.get_local_linear_range() : 1);
  const Iterator start = start_of_run<(striped ? 1 : Count), Properties>(
      block, static_cast<std::ptrdiff_t>(g.get_local_linear_id()));
  sycl::group_barrier(g);
#pragma GCC unroll 16
  for (int i = 0; i < static_cast<int>(Count); ++i)
    move(i, start[i * step]);
  sycl::group_barrier(g);
}

template <std::size_t Count, typename Properties, typename Group, typename Iterator, typename Own>
void load(const Group &g, Iterator block, Own &&own) {
  for_each_element<Count, Properties>(g, block, [&](int i, auto &&element) { own[i] = element; });
}

template <std::size_t Count, typename Properties, typename Group, typename Iterator, typename Own>
void store(const Group &g, Iterator block, const Own &own) {
  for_each_element<Count, Properties>(g, block, [&](int i, auto &&element) { element = own[i]; });
}

} // namespace detail::blocks

namespace ext::oneapi::experimental {

template <typename Group, typename Iterator, typename T, typename Properties = empty_properties_t>
sycl::detail::blocks::IfLoadable<Group, Iterator, T, Properties>
group_load(Group g, Iterator in, T &out, Properties = {}) {
  sycl::detail::blocks::load<1, Properties>(g, in, __builtin_addressof(out));
}

template <typename Group, typename Iterator, typename T, int N,
          typename Properties = empty_properties_t>
sycl::detail::blocks::IfLoadable<Group, Iterator, T, Properties>
group_load(Group g, Iterator in, vec<T, N> &out, Properties = {}) {
  sycl::detail::blocks::load<N, Properties>(g, in, out);
}

template <typename Group, typename Iterator, typename T, std::size_t N,
          typename Properties = empty_properties_t>
sycl::detail::blocks::IfLoadable<Group, Iterator, T, Properties>
group_load(Group g, Iterator in, span<T, N> out, Properties = {}) {
  sycl::detail::blocks::load<N, Properties>(g, in, out);
}

template <typename Group, typename T, typename Iterator, typename Properties = empty_properties_t>
sycl::detail::blocks::IfStorable<Group, Iterator, T, Properties>
group_store(Group g, const T &in, Iterator out, Properties = {}) {
  sycl::detail::blocks::store<1, Properties>(g, out, __builtin_addressof(in));
}

template <typename Group, typename T, int N, typename Iterator,
          typename Properties = empty_properties_t>
sycl::detail::blocks::IfStorable<Group, Iterator, T, Properties>
group_store(Group g, const vec<T, N> &in, Iterator out, Properties = {}) {
  sycl::detail::blocks::store<N, Properties>(g, out, in);
}

template <typename Group, typename T, std::size_t N, typename Iterator,
          typename Properties = empty_properties_t>
sycl::detail::blocks::IfStorable<Group, Iterator, T, Properties>
group_store(Group g, span<T, N> in, Iterator out, Properties = {}) {
  sycl::detail::blocks::store<N, Properties>(g, out, in);
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
// NOLINTEND(performance-unnecessary-value-param)
