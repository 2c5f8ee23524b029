// Arrays of any fixed length, with element-wise arithmetic.
#pragma once

#include <sycl/detail/array_operators.hpp>

SCYTHE_BEGIN_SYCL

template <typename DataT, std::size_t NumElements>
class marray : public detail::arrays::WithOperators<DataT> {
  static_assert(NumElements > 0, "an marray has at least one element");

  template <typename T> static constexpr bool is_scalar = std::is_convertible_v<const T &, DataT>;

public:
  using value_type = DataT;
  using reference = DataT &;
  using const_reference = const DataT &;
  using iterator = DataT *;
  using const_iterator = const DataT *;

  constexpr marray() = default;

  template <typename T, SCYTHE_IF(NumElements > 1 && is_scalar<T>)>
  constexpr explicit marray(const T &value) {
    detail::repeat<NumElements>([&](std::size_t i) { elements_[i] = static_cast<DataT>(value); });
  }

  /// From scalars and arrays, laid end to end.
  template <typename... Parts, SCYTHE_IF(detail::concatenates_v<DataT, NumElements, Parts...> &&
                                         (sizeof...(Parts) > 1 || NumElements == 1))>
  constexpr marray(const Parts &...parts) {
    detail::concatenate(elements_, parts...);
  }

  template <typename T = DataT, SCYTHE_IF(is_scalar<T>)>
  constexpr marray &operator=(const T &value) {
    return *this = marray(value);
  }

  constexpr operator detail::ScalarIfSingle<DataT, NumElements>() const { return elements_[0]; }

  static constexpr std::size_t size() noexcept { return NumElements; }

  constexpr reference operator[](std::size_t index) { return elements_[index]; }
  constexpr const_reference operator[](std::size_t index) const { return elements_[index]; }

  constexpr iterator begin() { return elements_; }
  constexpr const_iterator begin() const { return elements_; }
  constexpr iterator end() { return elements_ + NumElements; }
  constexpr const_iterator end() const { return elements_ + NumElements; }

private:
  DataT elements_[NumElements] = {};
};

template <typename T, typename... U, SCYTHE_IF((std::is_same_v<T, U> && ...))>
marray(T, U...) -> marray<T, sizeof...(U) + 1>;

SCYTHE_END_SYCL
