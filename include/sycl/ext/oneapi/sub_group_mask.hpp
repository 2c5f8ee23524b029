// One bit for each lane of a sub-group.
#pragma once

#include <sycl/detail/lane_collectives.hpp>
#include <sycl/marray.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi {

class sub_group_mask {
  using Lanes = sycl::detail::Lanes;

public:
  static constexpr std::size_t max_bits = scythe::abi::max_sub_group_size;

  class reference {
  public:
    reference(const reference &) = default;
    reference &operator=(bool value) {
      mask_->set(position_, value);
      return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the bit.
    reference &operator=(const reference &other) { return *this = static_cast<bool>(other); }
    operator bool() const { return mask_->test(position_); }
    bool operator~() const { return !*this; }
    reference &flip() { return *this = !*this; }

  private:
    friend sub_group_mask;
    reference(sub_group_mask *mask, id<1> position) : mask_(mask), position_(position) {}

    sub_group_mask *mask_;
    id<1> position_;
  };

  sub_group_mask() = default;
  sub_group_mask(unsigned long long bits) : bits_(static_cast<Lanes>(bits)) {}
  template <typename T, std::size_t N> sub_group_mask(const marray<T, N> &bits) {
    insert_bits(bits);
  }

  bool operator[](id<1> position) const { return test(position); }
  reference operator[](id<1> position) { return {this, position}; }
  bool test(id<1> position) const { return (bits_ & bit(position)) != 0; }

  bool all() const { return bits_ == every_bit(); }
  bool any() const { return bits_ != 0; }
  bool none() const { return bits_ == 0; }
  std::uint32_t count() const { return __builtin_popcount(bits_); }
  std::uint32_t size() const { return size_; }

  // With no bit set, both give `size()`.
  id<1> find_low() const { return any() ? sycl::detail::lowest(bits_) : size_; }
  id<1> find_high() const { return any() ? sycl::detail::highest(bits_) : size_; }

  /// `T` is an integer, or an `marray` of them with the lowest bits first.
  template <typename T> void insert_bits(const T &bits, id<1> position = 0) {
    using Word = sycl::detail::BitsOf<sycl::detail::ElementOf<T>>;
    for (std::size_t i = 0; i < sycl::detail::count_v<T>; ++i) {
      const std::size_t start = position[0] + i * 8 * sizeof(Word);
      const auto word = static_cast<Word>(sycl::detail::element(bits, i));
      assign((bits_ & ~left(static_cast<Word>(-1), start)) | left(word, start));
    }
  }
  template <typename T> void extract_bits(T &bits, id<1> position = 0) const {
    if constexpr (sycl::detail::is_array_v<T>) {
      for (std::size_t i = 0; i < bits.size(); ++i)
        extract_bits(bits[i], position + i * 8 * sizeof(bits[i]));
    } else {
      bits = static_cast<T>(right(bits_, position));
    }
  }

  void set() { bits_ = every_bit(); }
  void set(id<1> position, bool value = true) {
    assign(value ? bits_ | bit(position) : bits_ & ~bit(position));
  }
  void reset() { bits_ = 0; }
  void reset(id<1> position) { set(position, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { assign(~bits_); }
  void flip(id<1> position) { assign(bits_ ^ bit(position)); }

  bool operator==(const sub_group_mask &rhs) const { return bits_ == rhs.bits_; }
  bool operator!=(const sub_group_mask &rhs) const { return bits_ != rhs.bits_; }

#define SCYTHE_OPERATOR(op, Rhs, result)                                                           \
  sub_group_mask &operator op## = (Rhs rhs) { return assign(result); }                             \
  friend sub_group_mask operator op(sub_group_mask lhs, Rhs rhs) {                                 \
    return lhs.operator op## = (rhs);                                                              \
  }
  SCYTHE_OPERATOR(&, sub_group_mask, bits_ &rhs.bits_)
  SCYTHE_OPERATOR(|, sub_group_mask, bits_ | rhs.bits_)
  SCYTHE_OPERATOR(^, sub_group_mask, bits_ ^ rhs.bits_)
  SCYTHE_OPERATOR(<<, std::size_t, left(bits_, rhs))
  SCYTHE_OPERATOR(>>, std::size_t, right(bits_, rhs))
#undef SCYTHE_OPERATOR

  sub_group_mask operator~() const { return *this ^ every_bit(); }

private:
  friend sycl::detail::Make;
  sub_group_mask(Lanes bits, std::uint32_t size) : bits_(bits), size_(size) {}

  static Lanes left(std::uint64_t bits, std::size_t by) { return by < max_bits ? bits << by : 0; }
  static Lanes right(Lanes bits, std::size_t by) { return by < max_bits ? bits >> by : 0; }
  static Lanes bit(std::size_t position) { return left(1, position); }
  Lanes every_bit() const { return bit(size_) - 1; }

  sub_group_mask &assign(Lanes bits) {
    bits_ = bits & every_bit();
    return *this;
  }

  Lanes bits_ = 0;
  std::uint32_t size_ = max_bits;
};

template <typename Group, SCYTHE_IF(Group::fence_scope == memory_scope::sub_group)>
sub_group_mask group_ballot(Group g, bool vote = true) {
  return sycl::detail::Make::of<sub_group_mask>(sycl::detail::ballot(g, vote),
                                                __scythe_sub_group_size());
}

} // namespace ext::oneapi
SCYTHE_END_SYCL
