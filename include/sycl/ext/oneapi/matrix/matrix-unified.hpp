// `joint_matrix` and its operations, which all the lanes of a sub-group call together.
#pragma once

#include <sycl/detail/matrix/multiply.hpp>
#include <sycl/detail/matrix/transfer.hpp>
#include <sycl/ext/oneapi/experimental/prefetch.hpp>
#include <sycl/sub_group.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental::matrix {

template <typename Group, typename T, use Use, std::size_t Rows, std::size_t Cols,
          layout Layout = layout::dynamic>
struct joint_matrix {
  static_assert(std::is_same_v<Group, sub_group>, "a joint_matrix belongs to a sub_group");
  static_assert(Rows - 1 < sycl::detail::matrices::max_size &&
                    Cols - 1 < sycl::detail::matrices::max_size,
                "a joint_matrix has from 1 to 128 rows and columns");

  sycl::detail::matrices::Fragment<T, Use, Rows, Cols> fragment_;
};

/// Declares the template parameters of `SCYTHE_MATRIX`, which is any joint matrix.
#define SCYTHE_MATRIX_PARAMETERS                                                                   \
  typename Group, typename T, use Use, std::size_t Rows, std::size_t Cols, layout Layout
#define SCYTHE_MATRIX joint_matrix<Group, T, Use, Rows, Cols, Layout>

template <SCYTHE_MATRIX_PARAMETERS, typename Value>
void joint_matrix_fill(Group, SCYTHE_MATRIX &m, const Value &value) {
  m.fragment_.for_each_slot([&](int slot, auto, bool) {
    m.fragment_.slots[slot] = static_cast<sycl::detail::matrices::Stored<T>>(value);
  });
}

template <SCYTHE_MATRIX_PARAMETERS, typename Pointer, SCYTHE_IF(Layout != layout::dynamic)>
void joint_matrix_load(Group, SCYTHE_MATRIX &m, Pointer source, std::size_t stride) {
  using namespace sycl::detail;
  matrices::load<Layout>(m.fragment_, matrices::memory_at(source, stride));
}

template <SCYTHE_MATRIX_PARAMETERS, typename Pointer, SCYTHE_IF(Layout == layout::dynamic)>
void joint_matrix_load(Group, SCYTHE_MATRIX &m, Pointer source, std::size_t stride, layout order) {
  using namespace sycl::detail;
  matrices::with_layout(order, [&](auto known) {
    matrices::load<known()>(m.fragment_, matrices::memory_at(source, stride));
  });
}

template <SCYTHE_MATRIX_PARAMETERS, typename Pointer, SCYTHE_IF(Layout == layout::dynamic)>
void joint_matrix_store(Group, const SCYTHE_MATRIX &m, Pointer destination, std::size_t stride,
                        layout order) {
  using namespace sycl::detail;
  matrices::with_layout(order, [&](auto known) {
    matrices::store<known()>(m.fragment_, matrices::memory_at(destination, stride));
  });
}

/// `d` may be `c`.
template <typename Group, typename Ta, typename Tb, typename Tc, typename Td, std::size_t M,
          std::size_t K, std::size_t N, layout LayoutA, layout LayoutB>
void joint_matrix_mad(Group, joint_matrix<Group, Td, use::accumulator, M, N> &d,
                      const joint_matrix<Group, Ta, use::a, M, K, LayoutA> &a,
                      const joint_matrix<Group, Tb, use::b, K, N, LayoutB> &b,
                      const joint_matrix<Group, Tc, use::accumulator, M, N> &c) {
  using Product = sycl::detail::matrices::Product<Ta, Tb, Tc, Td, M, K, N>;
  if (sycl::detail::matrices::uses_tiles())
    Product::by_tiles(d.fragment_, a.fragment_, b.fragment_, c.fragment_);
  else
    Product::by_columns(d.fragment_, a.fragment_, b.fragment_, c.fragment_);
}

template <SCYTHE_MATRIX_PARAMETERS, typename Function,
          SCYTHE_IF(std::is_invocable_v<Function &, sycl::detail::matrices::Stored<T> &>)>
void joint_matrix_apply(Group, SCYTHE_MATRIX &m, Function &&function) {
  m.fragment_.for_each_slot([&](int slot, auto, bool is_element) {
    if (is_element)
      function(m.fragment_.slots[slot]);
  });
}

template <SCYTHE_MATRIX_PARAMETERS, typename U, typename Function>
void joint_matrix_apply(Group, SCYTHE_MATRIX &m,
                        joint_matrix<Group, U, Use, Rows, Cols, Layout> &other,
                        Function &&function) {
  m.fragment_.for_each_slot([&](int slot, auto, bool is_element) {
    if (is_element)
      function(m.fragment_.slots[slot], other.fragment_.slots[slot]);
  });
}

template <SCYTHE_MATRIX_PARAMETERS, typename U, use ToUse, layout ToLayout>
void joint_matrix_copy(Group, const SCYTHE_MATRIX &source,
                       joint_matrix<Group, U, ToUse, Rows, Cols, ToLayout> &destination) {
  sycl::detail::matrices::convert(source.fragment_, destination.fragment_);
}

/// A hint, which no device acts on.
template <std::size_t Rows, std::size_t Cols, typename Group, typename T,
          typename Properties = empty_properties_t>
void joint_matrix_prefetch(Group, T *, std::size_t, layout, Properties = {}) {}

/// To nearest even.
inline float round_to_tf32(float value) {
  using namespace sycl::detail;
  const std::uint32_t bits = to_bits(value);
  const std::uint32_t rounded =
      __builtin_isnan(value) ? bits | 1U << 22 : bits + 0xfff + (bits >> 13 & 1);
  return from_bits<float>(rounded & matrices::tf32_bits);
}

} // namespace ext::oneapi::experimental::matrix
SCYTHE_END_SYCL
