// The members that `vec` and its swizzles share.
#pragma once

#include <sycl/detail/array_operators.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/make.hpp>
#include <sycl/multi_ptr.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::arrays {

/// `Self` supplies `operator[]`, `swizzle` and assignment from a `vec`.
template <typename Self, typename T, int N> class VecInterface : public WithOperators<T> {
  static_assert(N == 1 || N == 2 || N == 3 || N == 4 || N == 8 || N == 16,
                "a vec or a swizzle has 1, 2, 3, 4, 8 or 16 elements");

  static constexpr int padded = N == 3 ? 4 : N;

public:
  using element_type = T;
  using value_type = T;

  static constexpr std::size_t size() noexcept { return N; }
  static constexpr std::size_t byte_size() noexcept { return padded * sizeof(T); }
  static constexpr std::size_t get_count() noexcept { return size(); }
  static constexpr std::size_t get_size() noexcept { return byte_size(); }

  constexpr operator ScalarIfSingle<T, N>() const { return self()[0]; }

  /// Reaches the numbers that `T` converts to only by a second conversion.
  template <typename U, SCYTHE_IF(N == 1 && std::is_arithmetic_v<U> && !std::is_arithmetic_v<T>)>
  constexpr explicit operator U() const {
    return static_cast<U>(self()[0]);
  }

  template <typename ConvertT, rounding_mode Mode = rounding_mode::automatic>
  constexpr vec<ConvertT, N> convert() const {
    return detail::map<ConvertT>([](T x) { return detail::convert<ConvertT, Mode>(x); }, self());
  }

  template <typename AsT> AsT as() const {
    static_assert(sizeof(AsT) == byte_size(), "vec::as needs a type of the same size");
    return sycl::bit_cast<AsT, vec<T, N>>(self());
  }

  void load(std::size_t offset, const T *source) {
    detail::repeat<N>([&](std::size_t i) { self()[i] = source[offset * N + i]; });
  }
  void store(std::size_t offset, T *destination) const {
    detail::repeat<N>([&](std::size_t i) { destination[offset * N + i] = self()[i]; });
  }

#define SCYTHE_MEMBER(name, ...)                                                                   \
  constexpr decltype(auto) name() { return __VA_ARGS__; }                                          \
  constexpr decltype(auto) name() const { return __VA_ARGS__; }
#define SCYTHE_ELEMENT(name, index) SCYTHE_MEMBER(name, self()[checked<index>()])
  // clang-format off
  SCYTHE_ELEMENT(x, 0)   SCYTHE_ELEMENT(y, 1)   SCYTHE_ELEMENT(z, 2)   SCYTHE_ELEMENT(w, 3)
  SCYTHE_ELEMENT(r, 0)   SCYTHE_ELEMENT(g, 1)   SCYTHE_ELEMENT(b, 2)   SCYTHE_ELEMENT(a, 3)
  SCYTHE_ELEMENT(s0, 0)  SCYTHE_ELEMENT(s1, 1)  SCYTHE_ELEMENT(s2, 2)  SCYTHE_ELEMENT(s3, 3)
  SCYTHE_ELEMENT(s4, 4)  SCYTHE_ELEMENT(s5, 5)  SCYTHE_ELEMENT(s6, 6)  SCYTHE_ELEMENT(s7, 7)
  SCYTHE_ELEMENT(s8, 8)  SCYTHE_ELEMENT(s9, 9)  SCYTHE_ELEMENT(sA, 10) SCYTHE_ELEMENT(sB, 11)
  SCYTHE_ELEMENT(sC, 12) SCYTHE_ELEMENT(sD, 13) SCYTHE_ELEMENT(sE, 14) SCYTHE_ELEMENT(sF, 15)

  SCYTHE_MEMBER(lo, half_of<0, 1>(self()))
  SCYTHE_MEMBER(hi, half_of<padded / 2, 1>(self()))
  SCYTHE_MEMBER(even, half_of<0, 2>(self()))
  SCYTHE_MEMBER(odd, half_of<1, 2>(self()))

#ifdef SYCL_SIMPLE_SWIZZLES
  // Each level names a swizzle, then appends each of the four letters. A macro cannot recurse.
#define SCYTHE_SWIZZLE(name, ...) SCYTHE_MEMBER(name, self().template swizzle<__VA_ARGS__>())
#define SCYTHE_LEVEL_3(p, q, s, t, name, ...) SCYTHE_SWIZZLE(name, __VA_ARGS__)                    \
  SCYTHE_SWIZZLE(name##p, __VA_ARGS__, 0) SCYTHE_SWIZZLE(name##q, __VA_ARGS__, 1)                  \
  SCYTHE_SWIZZLE(name##s, __VA_ARGS__, 2) SCYTHE_SWIZZLE(name##t, __VA_ARGS__, 3)
#define SCYTHE_LEVEL_2(p, q, s, t, name, i, j) SCYTHE_SWIZZLE(name, i, j)                          \
  SCYTHE_LEVEL_3(p, q, s, t, name##p, i, j, 0) SCYTHE_LEVEL_3(p, q, s, t, name##q, i, j, 1)        \
  SCYTHE_LEVEL_3(p, q, s, t, name##s, i, j, 2) SCYTHE_LEVEL_3(p, q, s, t, name##t, i, j, 3)
#define SCYTHE_LEVEL_1(p, q, s, t, name, i)                                                        \
  SCYTHE_LEVEL_2(p, q, s, t, name##p, i, 0) SCYTHE_LEVEL_2(p, q, s, t, name##q, i, 1)              \
  SCYTHE_LEVEL_2(p, q, s, t, name##s, i, 2) SCYTHE_LEVEL_2(p, q, s, t, name##t, i, 3)
#define SCYTHE_SWIZZLES(p, q, s, t)                                                                \
  SCYTHE_LEVEL_1(p, q, s, t, p, 0) SCYTHE_LEVEL_1(p, q, s, t, q, 1)                                \
  SCYTHE_LEVEL_1(p, q, s, t, s, 2) SCYTHE_LEVEL_1(p, q, s, t, t, 3)
  SCYTHE_SWIZZLES(x, y, z, w)
  SCYTHE_SWIZZLES(r, g, b, a)
#undef SCYTHE_SWIZZLES
#undef SCYTHE_LEVEL_1
#undef SCYTHE_LEVEL_2
#undef SCYTHE_LEVEL_3
#undef SCYTHE_SWIZZLE
#endif
#undef SCYTHE_ELEMENT
#undef SCYTHE_MEMBER

protected:
  template <int Index> static constexpr int checked() {
    static_assert(Index >= 0 && Index < N, "the vec or swizzle has no such element");
    return Index;
  }
  // clang-format on

private:
  friend Self;
  VecInterface() = default;

  constexpr Self &self() { return static_cast<Self &>(*this); }
  constexpr const Self &self() const { return static_cast<const Self &>(*this); }

  template <int First, int Step, typename Source> static constexpr auto half_of(Source &source) {
    return half_of<First, Step>(source, std::make_integer_sequence<int, padded / 2>());
  }
  /// Three elements count as four, of which the last is undefined.
  template <int First, int Step, typename Source, int... Index>
  static constexpr auto half_of(Source &source, std::integer_sequence<int, Index...>) {
    if constexpr (N == 3)
      return source.template view<(First + Index * Step)...>();
    else
      return source.template swizzle<(First + Index * Step)...>();
  }
};

/// A view of some elements of a `Vec`, which may be `const`.
template <typename Vec, int... Indices>
class Swizzle
    : public VecInterface<Swizzle<Vec, Indices...>, typename Vec::value_type, sizeof...(Indices)> {
  using T = typename Vec::value_type;
  static constexpr int count = sizeof...(Indices);
  using Base = VecInterface<Swizzle, T, count>;

  /// The index in `Vec` of this view's element `index`. Past the end, it is that of the last one.
  static constexpr int locate(int index) {
    int found = 0;
    ((index-- >= 0 ? found = Indices : 0), ...);
    return found;
  }

public:
  static constexpr bool is_writable =
      !std::is_const_v<Vec> && ((1 << Indices) + ...) == ((1 << Indices) | ...);

  Swizzle(const Swizzle &) = default;

  constexpr auto &operator[](int index) const { return (*source_)[locate(index)]; }

  constexpr vec<T, count> values() const {
    const Vec whole = *source_;
    return vec<T, count>(whole[Indices]...);
  }

  template <int... Chosen> constexpr auto swizzle() const {
    return view<Base::template checked<Chosen>()...>();
  }

  // A view is assigned through, as a reference is.
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  constexpr const Swizzle &operator=(const Swizzle &rhs) const { return assign(rhs); }

  template <typename Operand = vec<T, count>,
            SCYTHE_IF(is_writable &&is_operand_for_v<Operand, Swizzle>)>
  constexpr const Swizzle &operator=(const Operand &rhs) const {
    return assign(rhs);
  }

  void load(std::size_t offset, const T *source) const {
    Swizzle(*this).Base::load(offset, source);
  }

private:
  friend Make;
  friend Base;
  constexpr explicit Swizzle(Vec *source) : source_(source) {}

  template <int... Chosen> constexpr auto view() const {
    return Make::of<Swizzle<Vec, locate(Chosen)...>>(source_);
  }

  /// Reads all of `rhs` first, because it may be a view of the same `vec`.
  template <typename Operand> constexpr const Swizzle &assign(const Operand &rhs) const {
    static_assert(is_writable, "cannot assign to a swizzle that is const or repeats an element");
    const vec<T, count> values(rhs);
    int i = 0;
    (((*source_)[Indices] = values[i++]), ...);
    return *this;
  }

  Vec *source_;
};

} // namespace detail::arrays
SCYTHE_END_SYCL
