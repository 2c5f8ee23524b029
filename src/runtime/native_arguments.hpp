// The closure of a kernel that was made with a back end's own API.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace scythe::backend {

/// It holds the size of the arguments, as a `size_t`; then those, laid out as the members of a
/// struct; then their number, and an `Entry` for each. Nothing in it is aligned.
class NativeArguments {
public:
  enum class Kind : std::size_t {
    value,
    /// The address of a buffer's memory.
    buffer,
    /// Its bytes are a 32-bit offset into the launch's local memory.
    local,
  };

  struct Entry {
    Kind kind;
    /// From the first argument.
    std::size_t offset;
    /// Of the value, or of the local memory.
    std::size_t size;
  };

  static std::vector<std::byte> pack(std::span<const std::byte> values,
                                     std::span<const Entry> entries) {
    std::vector<std::byte> closure;
    const auto append = [&](auto all) {
      const std::size_t count = all.size();
      for (const auto part : {std::as_bytes(std::span(&count, 1)), std::as_bytes(all)})
        closure.insert(closure.end(), part.begin(), part.end());
    };
    append(values);
    append(entries);
    return closure;
  }

  explicit NativeArguments(const void *closure)
      : values_(static_cast<const std::byte *>(closure) + sizeof(std::size_t)),
        bytes_(read<std::size_t>(static_cast<const std::byte *>(closure))) {}

  std::span<const std::byte> values() const { return {values_, bytes_}; }
  std::size_t count() const { return read<std::size_t>(values_ + bytes_); }
  Entry operator[](std::size_t index) const {
    return read<Entry>(values_ + bytes_ + sizeof(std::size_t) + index * sizeof(Entry));
  }
  const void *value_of(const Entry &entry) const { return values_ + entry.offset; }

private:
  template <typename T> static T read(const std::byte *place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
  }

  const std::byte *values_;
  std::size_t bytes_;
};

} // namespace scythe::backend
