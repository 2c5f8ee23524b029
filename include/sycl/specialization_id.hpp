// Specialization constants. Kernels are compiled ahead of time, so they read these from a table.
#pragma once

#include <scythe/abi/constants.hpp>
#include <sycl/detail/make.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

SCYTHE_BEGIN_SYCL
namespace detail {
template <auto &Name> struct Constant;
} // namespace detail

template <typename T> class specialization_id {
public:
  using value_type = T;

  template <typename... Args>
  explicit constexpr specialization_id(Args &&...args) : default_(std::forward<Args>(args)...) {}

  specialization_id(const specialization_id &) = delete;
  specialization_id(specialization_id &&) = delete;
  specialization_id &operator=(const specialization_id &) = delete;
  specialization_id &operator=(specialization_id &&) = delete;

private:
  template <auto &Name> friend struct detail::Constant;

  T default_;
};

namespace detail {

/// The constants that have been set. Each is its key, the number of words in its value, and those
/// words. A zero key ends the table, and an empty one may be null.
using ConstantTable = const std::uint64_t *;

template <auto &Name> struct Constant {
  using Value = typename std::remove_reference_t<decltype(Name)>::value_type;

  // Another compiler's keys differ, so the linker must never choose among copies of these.
  SCYTHE_INLINE static std::uint64_t key() {
    return scythe::abi::__scythe_constant_key(__builtin_addressof(Name));
  }

  SCYTHE_INLINE static Value in(ConstantTable table) {
    std::remove_const_t<Value> value = Name.default_;
    for (; table != nullptr && table[0] != 0; table += 2 + table[1])
      if (table[0] == key())
        __builtin_memcpy(static_cast<void *>(&value), table + 2, sizeof value);
    return value;
  }
};

} // namespace detail

class kernel_handler {
public:
  template <auto &Name>
  SCYTHE_INLINE typename detail::Constant<Name>::Value get_specialization_constant() const {
    return detail::Constant<Name>::in(table_);
  }

private:
  friend detail::Make;
  constexpr explicit kernel_handler(detail::ConstantTable table) : table_(table) {}

  detail::ConstantTable table_;
};

SCYTHE_END_SYCL
