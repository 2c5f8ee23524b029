#pragma once

#include <llvm/Support/Allocator.h>

#include <span>
#include <string>
#include <vector>

namespace scythe::driver {

/// Replaces each "@file" with the arguments in that file, which then live in `storage`.
std::vector<const char *> expand_response_files(std::span<char *> arguments,
                                                llvm::BumpPtrAllocator &storage);

/// Puts `arguments` in a nameless file that outlives `exec`, and returns its "@file".
std::string write_response_file(const std::vector<std::string> &arguments);

} // namespace scythe::driver
