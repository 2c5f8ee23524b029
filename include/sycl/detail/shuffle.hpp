// Moves values of any trivially copyable type between the lanes of a sub-group.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/detail/config.hpp>

#include <type_traits>
#include <utility>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T, std::size_t... Word>
T shuffle_words(T value, std::uint32_t source, std::index_sequence<Word...>) {
  std::uint32_t words[sizeof...(Word)] = {};
  __builtin_memcpy(words, static_cast<const void *>(__builtin_addressof(value)), sizeof(T));
  ((words[Word] = __scythe_shuffle(words[Word], source)), ...);
  __builtin_memcpy(static_cast<void *>(__builtin_addressof(value)), words, sizeof(T));
  return value;
}

/// The `value` of lane `source`.
template <typename T> T shuffle(const T &value, std::uint32_t source) {
  return shuffle_words(value, source, std::make_index_sequence<(sizeof(T) + 3) / 4>());
}

} // namespace detail
SCYTHE_END_SYCL
