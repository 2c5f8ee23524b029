#pragma once

#include "compiler/nvptx/entry.hpp"

#include <optional>

namespace scythe::nvptx {

/// A copy of `entry` that may assume its captured pointers lead to different allocations, as if
/// each were `restrict`; the back end runs it when they do. There is one only if it could move a
/// load above a store.
std::optional<Entry> separate_pointers(const Entry &entry);

} // namespace scythe::nvptx
