// Small types and function objects of Thrust and CUB.
#pragma once

#include <utility>

namespace dpct {

struct null_type {};

template <typename Key, typename Value> struct key_value_pair {
  key_value_pair() = default;
  key_value_pair(const Key &key, const Value &value) : key(key), value(value) {}

  bool operator==(const key_value_pair &other) const {
    return key == other.key && value == other.value;
  }
  bool operator!=(const key_value_pair &other) const { return !(*this == other); }

  Key key;
  Value value;
};

// Of two pairs with equal values, these choose the one with the lower key.
struct argmin {
  template <typename Pair> Pair operator()(const Pair &a, const Pair &b) const {
    return b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a;
  }
};
struct argmax {
  template <typename Pair> Pair operator()(const Pair &a, const Pair &b) const {
    return b.value > a.value || (b.value == a.value && b.key < a.key) ? b : a;
  }
};

/// Lets a kernel call a function object whose call operator is not const.
template <typename Function> struct mark_functor_const {
  mark_functor_const(Function function = {}) : op(std::move(function)) {}

  template <typename... Args> auto operator()(Args &&...arguments) const {
    return op(std::forward<Args>(arguments)...);
  }

  mutable Function op;
};

} // namespace dpct
