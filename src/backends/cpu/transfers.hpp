// Copies and fills, cut into units that threads can share.
#pragma once

#include "backends/cpu/threads/chunks.hpp"
#include "runtime/backend.hpp"

namespace scythe::backend::cpu {

struct Copy : RowCopy {
  std::uint64_t units() const;
  void run(Chunks &chunks) const noexcept;
};

struct Fill : RowFill {
  std::uint64_t units() const;
  void run(Chunks &chunks) const noexcept;
};

} // namespace scythe::backend::cpu
