#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace scythe::cpu {

/// Spells out the DWARF 4 line table that the `.file` and `.loc` directives of `assembly` stand
/// for, and puts all debug sections after the host's. An assembler has only one table of its own,
/// with one numbering of files, which the host and the other images would clash in.
std::string spell_out_lines(llvm::StringRef assembly);

} // namespace scythe::cpu
