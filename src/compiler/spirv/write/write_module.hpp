#pragma once

#include "compiler/spirv/entry.hpp"

#include <vector>

namespace scythe::spirv {

/// The SPIR-V of a legalised entry and of all that it calls. Notes in the entry what it needs.
std::vector<std::uint32_t> write_module(Entry &entry);

} // namespace scythe::spirv
