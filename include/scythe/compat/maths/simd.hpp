// CUDA's SIMD intrinsics, which treat a word as a vector of two or four integers.
#pragma once

#include <scythe/compat/maths/numbers.hpp>
#include <sycl/ext/oneapi/dot_product.hpp>

namespace scythe::compat {

struct abs {
  template <typename T> auto operator()(T x) const { return sycl::abs(x); }
};

#define SCYTHE_OPERATION(name)                                                                     \
  struct name {                                                                                    \
    template <typename T> auto operator()(T x, T y) const { return sycl::name(x, y); }             \
  };
SCYTHE_OPERATION(abs_diff)
SCYTHE_OPERATION(add_sat)
SCYTHE_OPERATION(sub_sat)
SCYTHE_OPERATION(hadd)
#undef SCYTHE_OPERATION

/// The rounded average. Of vectors it is that of `__vavgs2`, which rounds away from zero.
struct rhadd {
  template <typename T> T operator()(T x, T y) const {
    if constexpr (numbers::Shape<T>::is_vector)
      return numbers::each(
          [](auto a, auto b) {
            return sycl::hadd(a, b) < 0 ? sycl::hadd(a, b) : sycl::rhadd(a, b);
          },
          x, y);
    else
      return sycl::rhadd(x, y);
  }
};

/// With `pred`, it also says whether it chose `x`, which wins a tie.
template <bool Greatest> struct Extreme {
  template <typename T> T operator()(T x, T y) const {
    return numbers::each([](auto a, auto b) { return numbers::extreme<Greatest>(a, b); }, x, y);
  }
  template <typename T> T operator()(T x, T y, bool *pred) const {
    *pred = Greatest ? x >= y : x <= y;
    return *pred ? x : y;
  }
};
struct maximum : Extreme<true> {};
struct minimum : Extreme<false> {};

namespace simd {

/// An operation on whole vectors gives all bits set for true; one on numbers gives 1.
template <typename Vector, typename Operation, typename... Others>
Vector apply(const Operation &operation, const Vector &first, const Others &...others) {
  if constexpr (std::is_invocable_v<const Operation &, Vector, Others...>)
    return operation(first, others...).template as<Vector>();
  else
    return numbers::each(
        [&](auto... elements) {
          return static_cast<typename Vector::element_type>(operation(elements...));
        },
        first, others...);
}

template <typename Vector, typename Word, typename Operation, typename... Others>
Word apply_to_words(const Operation &operation, Word first, Others... others) {
  return sycl::bit_cast<Word>(
      simd::apply(operation, sycl::bit_cast<Vector>(first), sycl::bit_cast<Vector>(others)...));
}

/// Integers are cleared by their sign bits. Given a 16-bit `min` and then a `max` with 0, NVIDIA's
/// driver was seen to drop the second where the kernel also used the first alone.
template <typename Vector> unsigned without_negatives(unsigned word) {
  using Element = typename Vector::element_type;
  if constexpr (std::is_integral_v<Element> && std::is_signed_v<Element>) {
    constexpr unsigned bits = 8 * sizeof(Element), ones = ~0U >> (32 - bits);
    return word & ~((word >> (bits - 1) & ~0U / ones) * ones);
  } else {
    return sycl::bit_cast<unsigned>(compat::relu(sycl::bit_cast<Vector>(word)));
  }
}

template <typename T> inline constexpr bool is_word = std::is_integral_v<T> && sizeof(T) == 4;

/// Part `index` of a word cut into `Parts`, which is signed if the word is.
template <int Parts, typename Word> constexpr std::int32_t part_of(Word word, int index) {
  static_assert(is_word<Word>, "the operands are 32-bit integers");
  constexpr int bits = 32 / Parts;
  const auto at_top = static_cast<Word>(sycl::detail::to_bits(word) << (32 - bits - bits * index));
  return static_cast<std::int32_t>(at_top >> (32 - bits));
}

template <typename A, typename B> std::uint32_t dot_halves(A halves, B bytes, int first_byte) {
  const auto product = [&](int i) {
    return static_cast<std::uint32_t>(part_of<2>(halves, i) * part_of<4>(bytes, first_byte + i));
  };
  return product(0) + product(1);
}

} // namespace simd

template <typename Vector, typename Operation>
unsigned vectorized_unary(unsigned a, Operation operation) {
  return simd::apply_to_words<Vector>(operation, a);
}

template <typename Vector, typename Operation>
unsigned vectorized_binary(unsigned a, unsigned b, Operation operation, bool need_relu = false) {
  const unsigned result = simd::apply_to_words<Vector>(operation, a, b);
  return need_relu ? simd::without_negatives<Vector>(result) : result;
}

template <typename Vector, typename First, typename Second>
unsigned vectorized_ternary(unsigned a, unsigned b, unsigned c, First first, Second second,
                            bool need_relu = false) {
  return compat::vectorized_binary<Vector>(compat::vectorized_binary<Vector>(a, b, first), c,
                                           second, need_relu);
}

template <typename Vector, typename Operation>
unsigned vectorized_binary_with_pred(unsigned a, unsigned b, Operation operation, bool *pred_hi,
                                     bool *pred_lo) {
  const auto x = sycl::bit_cast<Vector>(a), y = sycl::bit_cast<Vector>(b);
  return sycl::bit_cast<unsigned>(
      Vector{operation(x[0], y[0], pred_lo), operation(x[1], y[1], pred_hi)});
}

template <typename Vector, typename Word> Word vectorized_max(Word a, Word b) {
  return simd::apply_to_words<Vector>(maximum(), a, b);
}
template <typename Vector, typename Word> Word vectorized_min(Word a, Word b) {
  return simd::apply_to_words<Vector>(minimum(), a, b);
}
template <typename Vector, typename Word> Word vectorized_isgreater(Word a, Word b) {
  return simd::apply_to_words<Vector>(std::greater<>(), a, b);
}

/// `__vsadu4` and its kin.
template <typename Vector> unsigned vectorized_sum_abs_diff(unsigned a, unsigned b) {
  const auto x = sycl::bit_cast<Vector>(a), y = sycl::bit_cast<Vector>(b);
  unsigned sum = 0;
  for (int i = 0; i < static_cast<int>(Vector::size()); ++i)
    sum += x[i] > y[i] ? x[i] - y[i] : y[i] - x[i];
  return sum;
}

template <typename A, typename B>
using dot_product_acc_t =
    std::conditional_t<std::is_unsigned_v<A> && std::is_unsigned_v<B>, std::uint32_t, std::int32_t>;

// `__dp4a`, `__dp2a_lo` and `__dp2a_hi`. The sum wraps round.
template <typename A, typename B>
dot_product_acc_t<A, B> dp4a(A a, B b, dot_product_acc_t<A, B> sum) {
  static_assert(simd::is_word<A> && simd::is_word<B>, "the operands are 32-bit integers");
  return sycl::detail::dot_bytes(a, b, sum);
}
template <typename A, typename B>
dot_product_acc_t<A, B> dp2a_lo(A a, B b, dot_product_acc_t<A, B> sum) {
  return simd::dot_halves(a, b, 0) + sum;
}
template <typename A, typename B>
dot_product_acc_t<A, B> dp2a_hi(A a, B b, dot_product_acc_t<A, B> sum) {
  return simd::dot_halves(a, b, 2) + sum;
}

} // namespace scythe::compat
