// `wmma::fragment`.
#pragma once

#include <sycl/ext/oneapi/matrix/matrix.hpp>

namespace scythe::compat::fragments {

namespace matrices = sycl::ext::oneapi::experimental::matrix;

template <matrices::layout Value> using Layout = std::integral_constant<matrices::layout, Value>;
struct row_major : Layout<matrices::layout::row_major> {};
struct col_major : Layout<matrices::layout::col_major> {};

template <matrices::use Value> using Use = std::integral_constant<matrices::use, Value>;
struct a : Use<matrices::use::a> {};
struct b : Use<matrices::use::b> {};
struct accumulator : Use<matrices::use::accumulator> {};

/// The size of one operand of the product of an `M` x `K` matrix and a `K` x `N` one.
template <typename Role, int M, int N, int K> struct matrix_size_traits {
  static constexpr int rows = Role::value == matrices::use::b ? K : M;
  static constexpr int cols = Role::value == matrices::use::a ? K : N;
};

template <typename Role, int M, int N, int K, typename T,
          typename Order = Layout<matrices::layout::dynamic>>
class joint_matrix {
  using Size = matrix_size_traits<Role, M, N, K>;
  using Matrix =
      matrices::joint_matrix<sycl::sub_group, T, Role::value, Size::rows, Size::cols, Order::value>;

  /// Those that this lane holds.
  class Elements {
  public:
    auto &operator[](unsigned index) { return of(matrix_)[index]; }
    auto operator[](unsigned index) const { return of(matrix_)[index]; }

  private:
    friend joint_matrix;
    Matrix matrix_;
  };

  template <typename Held> static auto of(Held &matrix) {
    return sycl::detail::matrices::LaneElements(matrix.fragment_);
  }

public:
  Matrix &get() { return x.matrix_; }
  const Matrix &get() const { return x.matrix_; }

  Elements x;
  std::size_t num_elements = of(x.matrix_).length();
};

} // namespace scythe::compat::fragments
