// The values that have been given to specialization constants.
#pragma once

#include <sycl/specialization_id.hpp>

#include <cstring>
#include <span>
#include <vector>

namespace scythe::runtime {

/// Kept in the form of a `ConstantTable`.
class Constants {
public:
  bool empty() const { return words_.empty(); }
  sycl::detail::ConstantTable table() const { return empty() ? nullptr : words_.data(); }
  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(words_)); }

  void set(std::uint64_t key, const void *value, std::size_t bytes) {
    const std::size_t size = (bytes + sizeof key - 1) / sizeof key;
    std::size_t at = 0;
    while (at < words_.size() && words_[at] != 0 && (words_[at] != key || words_[at + 1] != size))
      at += 2 + words_[at + 1];
    words_.resize(std::max(words_.size(), at + 2 + size + 1));
    words_[at] = key;
    words_[at + 1] = size;
    std::memcpy(&words_[at + 2], value, bytes);
  }

  void merge(const Constants &other) {
    for (auto entry = other.table(); entry != nullptr && entry[0] != 0; entry += 2 + entry[1])
      set(entry[0], entry + 2, entry[1] * sizeof *entry);
  }

private:
  std::vector<std::uint64_t> words_;
};

} // namespace scythe::runtime
