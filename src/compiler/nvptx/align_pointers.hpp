#pragma once

#include "compiler/nvptx/entry.hpp"

namespace scythe::nvptx {

/// Lets each kernel's variant assume that captured pointers are aligned to
/// `abi::ptx_vector_alignment`, where neighbouring accesses then merge into vectors. A kernel that
/// would gain and has no variant gets one.
void align_pointers(std::vector<Entry> &entries);

} // namespace scythe::nvptx
