// Copies and fills, cut into units that threads can share.
#pragma once

#include "backends/cpu/threads/chunks.hpp"

#include <span>

namespace scythe::backend::cpu {

struct Copy {
  std::uint64_t units() const;
  void run(Chunks &chunks) const noexcept;

  void *destination;
  const void *source;
  std::size_t bytes;
};

struct Fill {
  std::uint64_t units() const;
  void run(Chunks &chunks) const noexcept;

  void *destination;
  std::span<const std::byte> pattern;
  std::size_t count;
};

} // namespace scythe::backend::cpu
