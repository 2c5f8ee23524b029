// The iterators of Thrust and CUB that oneDPL lacks.
#pragma once

#include <dpct/dpl_extras/functional.h>
#include <dpct/dpl_extras/onedpl.h>

namespace dpct {
namespace detail {

/// The arithmetic of an iterator whose position is a `Place`: a pointer or an index.
template <typename Self, typename Place> class RandomAccess {
public:
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;

  Self &operator+=(difference_type steps) {
    place_ += steps;
    return static_cast<Self &>(*this);
  }
  Self &operator-=(difference_type steps) { return *this += -steps; }
  Self &operator++() { return *this += 1; }
  Self &operator--() { return *this -= 1; }
  Self operator++(int) { return (*this += 1) - 1; }
  Self operator--(int) { return (*this -= 1) + 1; }

  friend Self operator+(Self start, difference_type steps) { return start += steps; }
  friend Self operator+(difference_type steps, Self start) { return start += steps; }
  friend Self operator-(Self start, difference_type steps) { return start -= steps; }

  // Templates, so that a pointer class is compared with a plain pointer by converting to one.
#define SCYTHE_BY_PLACE(Result, op)                                                                \
  template <typename Same, SCYTHE_IF(std::is_same_v<Same, Self>)>                                  \
  Result operator op(const Same &other) const {                                                    \
    return place_ op static_cast<const RandomAccess &>(other).place_;                              \
  }
  SCYTHE_BY_PLACE(difference_type, -)
  SCYTHE_BY_PLACE(bool, ==)
  SCYTHE_BY_PLACE(bool, !=)
  SCYTHE_BY_PLACE(bool, <)
  SCYTHE_BY_PLACE(bool, >)
  SCYTHE_BY_PLACE(bool, <=)
  SCYTHE_BY_PLACE(bool, >=)
#undef SCYTHE_BY_PLACE

protected:
  explicit RandomAccess(Place place = {}) : place_(place) {}
  Place place_;
};

template <typename Pair> struct MakePair {
  template <typename Tuple> Pair operator()(const Tuple &both) const {
    return Pair(std::get<0>(both), std::get<1>(both));
  }
};

template <typename Iterator, typename Offset, typename Value>
using Numbered =
    dpl::transform_iterator<dpl::zip_iterator<dpl::counting_iterator<Offset>, Iterator>,
                            MakePair<key_value_pair<Offset, Value>>>;

/// What is assigned to it goes through `function` to `target`.
template <typename Reference, typename Function> struct TransformedStore {
  template <typename T> TransformedStore &operator=(const T &value) {
    target = function(value);
    return *this;
  }

  Reference target;
  Function function;
};

template <typename Function> struct StoreThrough {
  template <typename Reference> auto operator()(Reference &&target) const {
    return TransformedStore<Reference, Function>{std::forward<Reference>(target), function};
  }

  Function function;
};

template <typename... Iterators> dpl::zip_iterator<Iterators...> zip_of(std::tuple<Iterators...>);

} // namespace detail

using std::advance;
using std::distance;

template <typename Tuple> using zip_iterator = decltype(detail::zip_of(std::declval<Tuple>()));

template <typename T> oneapi::dpl::counting_iterator<T> make_counting_iterator(const T &first) {
  return oneapi::dpl::counting_iterator<T>(first);
}

template <typename T>
class constant_iterator : public detail::RandomAccess<constant_iterator<T>, std::ptrdiff_t> {
public:
  using value_type = T;
  using pointer = const T *;
  using reference = T;
  using is_passed_directly = std::true_type;

  explicit constant_iterator(T value = {}) : value_(value) {}
  T operator*() const { return value_; }
  T operator[](std::ptrdiff_t) const { return value_; }

private:
  T value_;
};

template <typename T> constant_iterator<T> make_constant_iterator(T value) {
  return constant_iterator<T>(value);
}

template <typename Iterator, typename Function>
auto make_transform_output_iterator(Iterator output, Function function) {
  return oneapi::dpl::make_transform_iterator(output, detail::StoreThrough<Function>{function});
}

/// Pairs each element with its index.
template <typename Iterator, typename Offset = std::ptrdiff_t,
          typename Value = detail::ValueOf<Iterator>>
class arg_index_input_iterator : public detail::Numbered<Iterator, Offset, Value> {
  using Base = detail::Numbered<Iterator, Offset, Value>;
  using Self = arg_index_input_iterator;

public:
  arg_index_input_iterator(const Base &base) : Base(base) {}
  arg_index_input_iterator(Iterator first)
      : Base(oneapi::dpl::make_zip_iterator(oneapi::dpl::counting_iterator<Offset>(0), first), {}) {
  }

  using Base::operator-;
  Self operator+(typename Base::difference_type steps) const { return Base::operator+(steps); }
  Self operator-(typename Base::difference_type steps) const { return Base::operator-(steps); }

  /// At the same element, which now has the index 0.
  Self create_normalized() const { return std::get<1>(this->base().base()); }
};

/// `cub::DoubleBuffer`.
template <typename Iterator> struct io_iterator_pair {
  io_iterator_pair() = default;
  io_iterator_pair(const Iterator &current, const Iterator &other) : iter{current, other} {}

  Iterator first() const { return iter[selector]; }
  Iterator second() const { return iter[!selector]; }
  void swap() { selector = !selector; }

  bool selector = false;
  Iterator iter[2] = {};
};

} // namespace dpct
