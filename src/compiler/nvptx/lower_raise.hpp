#pragma once

#include "compiler/nvptx/entry.hpp"

namespace scythe::nvptx {

/// Makes `__scythe_raise` write to the error record and exit the thread. A trap would end the
/// context, and with it every queue and allocation.
void lower_raise(const Entry &entry);

} // namespace scythe::nvptx
