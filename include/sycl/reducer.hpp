// What a kernel combines its values into.
#pragma once

#include <sycl/detail/make.hpp>
#include <sycl/detail/maybe.hpp>
#include <sycl/functional.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

struct NoIdentity {};

/// How values are combined. `Identity` is `T` or `NoIdentity`.
template <typename T, typename Function, typename Identity> struct Combiner {
  static constexpr bool has_identity = std::is_same_v<Identity, T>;

  /// The combination of any number of values, including none.
  using Partial = std::conditional_t<has_identity, T, Maybe<T>>;

  Partial empty() const {
    if constexpr (has_identity)
      return identity;
    else
      return {};
  }

  /// The function that combines two `Partial`s.
  auto of_partials() const {
    if constexpr (has_identity)
      return function;
    else
      return SkippingAbsent<Function>{function};
  }

  void add(Partial &sum, const Partial &more) const {
    sum = static_cast<Partial>(of_partials()(sum, more));
  }

  Function function;
  Identity identity;
};

} // namespace detail

/// A view of the calling work-item's own partial results.
template <typename T, typename BinaryOperation, int Dimensions, typename Identity> class reducer {
  using Combiner = detail::Combiner<T, BinaryOperation, Identity>;
  using Partial = typename Combiner::Partial;
  using Operation = detail::Operation;

  template <int D, Operation Kind>
  static constexpr bool is_scalar_for = D == 0 && detail::operation_v<BinaryOperation, T> == Kind;

public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer &) = delete;
  reducer &operator=(const reducer &) = delete;

  template <int D = Dimensions, SCYTHE_IF(D == 0)> reducer &combine(const T &partial) {
    combiner_->add(*partials_, partial);
    return *this;
  }

  template <int D = Dimensions, SCYTHE_IF(D > 0)> auto operator[](std::size_t index) {
    return detail::Make::of<reducer<T, BinaryOperation, 0, Identity>>(combiner_, partials_ + index);
  }

  template <bool Known = Combiner::has_identity, SCYTHE_IF(Known)> T identity() const {
    return combiner_->identity;
  }

#define SCYTHE_OPERATOR(op, kind)                                                                  \
  template <int D = Dimensions, SCYTHE_IF(is_scalar_for<D, Operation::kind>)>                      \
  reducer &operator op(const T &partial) {                                                         \
    return combine(partial);                                                                       \
  }
  SCYTHE_OPERATOR(+=, add)
  SCYTHE_OPERATOR(*=, multiply)
  SCYTHE_OPERATOR(&=, bit_and)
  SCYTHE_OPERATOR(|=, bit_or)
  SCYTHE_OPERATOR(^=, bit_xor)
#undef SCYTHE_OPERATOR

  template <int D = Dimensions,
            SCYTHE_IF(is_scalar_for<D, Operation::add> &&std::is_integral_v<T> &&
                      !std::is_same_v<T, bool>)>
  reducer &operator++() {
    return combine(1);
  }
  void operator++(int) { ++*this; }

private:
  friend detail::Make;
  reducer(const Combiner *combiner, Partial *partials) : combiner_(combiner), partials_(partials) {}

  const Combiner *combiner_;
  Partial *partials_;
};

SCYTHE_END_SYCL
