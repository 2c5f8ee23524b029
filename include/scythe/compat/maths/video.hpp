// PTX's video instructions: `extend_add_sat` is `vadd.sat`, and `extend_vadd4_add` is `vadd4.add`.
// Each widens its operands by their own signs, and narrows the exact answer to `Result`.
// Today's GPUs emulate the scalar ones, and `vadd` and `vsub` keep the emulation's two quirks.
#pragma once

#include <scythe/compat/maths/simd.hpp>

namespace scythe::compat {
namespace video {

enum class Finish { wrap, saturate, accumulate };

#define SCYTHE_OPERATION(name, ...)                                                                \
  struct name {                                                                                    \
    template <typename T> constexpr T operator()(T a, T b) const { return __VA_ARGS__; }           \
  };
SCYTHE_OPERATION(Add, a + b)
SCYTHE_OPERATION(Subtract, a - b)
SCYTHE_OPERATION(Distance, a > b ? a - b : b - a)
SCYTHE_OPERATION(Least, a < b ? a : b)
SCYTHE_OPERATION(Greatest, a > b ? a : b)
SCYTHE_OPERATION(Average, (a + b + (a + b >= 0)) >> 1)
SCYTHE_OPERATION(ShiftRight, a >> b)
// The instructions keep 34 bits of an intermediate result.
SCYTHE_OPERATION(ShiftLeft, static_cast<T>(static_cast<std::uint64_t>(a) << b << 30) >> 30)
#undef SCYTHE_OPERATION

/// The nearest value that fits `Bits`, with the sign of `Result`.
template <typename Result, int Bits, typename T> constexpr T saturate(T value) {
  constexpr T high = (T{1} << (Bits - std::is_signed_v<Result>)) - 1;
  constexpr T low = std::is_signed_v<Result> ? ~high : 0;
  return value < low ? low : value > high ? high : value;
}

template <typename Operation>
constexpr bool is_sum = std::is_same_v<Operation, Add> || std::is_same_v<Operation, Subtract>;

/// CUDA clamps an unsigned sum only at zero. SYCLomatic's tests require one form to clamp above.
template <typename Result, typename Operation, typename A, typename B>
constexpr bool wraps_above =
    is_sum<Operation> && std::is_unsigned_v<Result> &&
    !(std::is_same_v<Operation, Add> && std::is_unsigned_v<A> && std::is_signed_v<B>);

template <typename Result, Finish How, typename Operation, typename A, typename B>
constexpr std::int64_t whole(const Operation &operation, A a, B b) {
  static_assert(simd::is_word<Result> && simd::is_word<A> && simd::is_word<B>,
                "the operands and the result are 32-bit integers");
  const std::int64_t exact = operation(std::int64_t{a}, std::int64_t{b});
  const bool wraps = How != Finish::saturate || (wraps_above<Result, Operation, A, B> && exact > 0);
  return wraps ? exact : video::saturate<Result, 32>(exact);
}

/// `c` has the sign of the result. CUDA cuts a sum to a signed word before it is compared.
template <typename Result, typename Operation, typename C, typename Second>
constexpr Result then(std::int64_t first, C c, const Second &second) {
  using Wide = std::conditional_t<is_sum<Operation> && std::is_unsigned_v<Result>, std::uint64_t,
                                  std::int64_t>;
  const std::int64_t kept = is_sum<Operation> ? static_cast<std::int32_t>(first) : first;
  return static_cast<Result>(second(static_cast<Wide>(kept), Wide{static_cast<Result>(c)}));
}

template <typename Result, int Parts, Finish How, typename Operation, typename A, typename B>
constexpr Result by_parts(const Operation &operation, A a, B b, std::uint32_t c) {
  constexpr int bits = 32 / Parts;
  std::uint32_t result = How == Finish::accumulate ? c : 0;
  for (int i = 0; i < Parts; ++i) {
    const std::int32_t exact = operation(simd::part_of<Parts>(a, i), simd::part_of<Parts>(b, i));
    const auto part = static_cast<std::uint32_t>(
        How == Finish::saturate ? video::saturate<Result, bits>(exact) : exact);
    result += How == Finish::accumulate ? part : part % (1U << bits) << bits * i;
  }
  return static_cast<Result>(result);
}

} // namespace video

#define SCYTHE_WHOLE(name, how, Operation, second_operand)                                         \
  template <typename Result, typename A, typename B> constexpr Result extend_##name(A a, B b) {    \
    return static_cast<Result>(                                                                    \
        video::whole<Result, video::Finish::how>(video::Operation(), a, second_operand));          \
  }                                                                                                \
  template <typename Result, typename A, typename B, typename C, typename Second>                  \
  constexpr Result extend_##name(A a, B b, C c, Second second) {                                   \
    return video::then<Result, video::Operation>(                                                  \
        video::whole<Result, video::Finish::how>(video::Operation(), a, second_operand), c,        \
        second);                                                                                   \
  }
#define SCYTHE_SHIFT(name, how, Operation)                                                         \
  SCYTHE_WHOLE(name##_wrap, how, Operation, static_cast<std::uint32_t>(b) % 32)                    \
  SCYTHE_WHOLE(name##_clamp, how, Operation, video::Least()(static_cast<std::uint32_t>(b), 32U))
#define SCYTHE_PARTS(name, parts, how, Operation)                                                  \
  template <typename Result, typename A, typename B>                                               \
  constexpr Result extend_##name(A a, B b, Result c) {                                             \
    return video::by_parts<Result, parts, video::Finish::how>(video::Operation(), a, b, c);        \
  }
#define SCYTHE_SIMD(name, parts, Operation)                                                        \
  SCYTHE_PARTS(v##name##parts, parts, wrap, Operation)                                             \
  SCYTHE_PARTS(v##name##parts##_sat, parts, saturate, Operation)                                   \
  SCYTHE_PARTS(v##name##parts##_add, parts, accumulate, Operation)
#define SCYTHE_EVERY_FORM(name, Operation)                                                         \
  SCYTHE_WHOLE(name, wrap, Operation, b)                                                           \
  SCYTHE_WHOLE(name##_sat, saturate, Operation, b)                                                 \
  SCYTHE_SIMD(name, 2, Operation)                                                                  \
  SCYTHE_SIMD(name, 4, Operation)
#define SCYTHE_COMPARISON(parts)                                                                   \
  template <typename A, typename B, typename Test>                                                 \
  constexpr unsigned extend_vcompare##parts(A a, B b, Test test) {                                 \
    return video::by_parts<unsigned, parts, video::Finish::wrap>(test, a, b, 0);                   \
  }                                                                                                \
  template <typename A, typename B, typename Test>                                                 \
  constexpr unsigned extend_vcompare##parts##_add(A a, B b, unsigned c, Test test) {               \
    return video::by_parts<unsigned, parts, video::Finish::accumulate>(test, a, b, c);             \
  }

SCYTHE_EVERY_FORM(add, Add)
SCYTHE_EVERY_FORM(sub, Subtract)
SCYTHE_EVERY_FORM(absdiff, Distance)
SCYTHE_EVERY_FORM(min, Least)
SCYTHE_EVERY_FORM(max, Greatest)
SCYTHE_SIMD(avrg, 2, Average)
SCYTHE_SIMD(avrg, 4, Average)
SCYTHE_SHIFT(shl, wrap, ShiftLeft)
SCYTHE_SHIFT(shl_sat, saturate, ShiftLeft)
SCYTHE_SHIFT(shr, wrap, ShiftRight)
SCYTHE_SHIFT(shr_sat, saturate, ShiftRight)
SCYTHE_COMPARISON(2)
SCYTHE_COMPARISON(4)

#undef SCYTHE_COMPARISON
#undef SCYTHE_EVERY_FORM
#undef SCYTHE_SIMD
#undef SCYTHE_PARTS
#undef SCYTHE_SHIFT
#undef SCYTHE_WHOLE

/// `vset`.
template <typename A, typename B, typename Test>
constexpr unsigned extend_compare(A a, B b, Test test) {
  return static_cast<unsigned>(video::whole<unsigned, video::Finish::wrap>(test, a, b));
}
template <typename A, typename B, typename Test, typename Second>
constexpr unsigned extend_compare(A a, B b, unsigned c, Test test, Second second) {
  return video::then<unsigned, Test>(compat::extend_compare(a, b, test), c, second);
}

} // namespace scythe::compat
