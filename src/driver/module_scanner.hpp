// CMake finds a file's C++20 modules by giving its compile command to clang-scan-deps, which reads
// that command as Clang's and never runs it. So scythe++ also answers to the scanner's name.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <span>
#include <string>
#include <vector>

namespace scythe::driver {

bool is_scanner_name(llvm::StringRef program);

/// Clang's own scanner. Throws `Refusal` if it is not installed.
std::string find_scanner();

/// The scanner's arguments, in which a command of scythe++ has become the command of Clang that it
/// would run. That of another compiler is left as it is.
std::vector<std::string> scanner_arguments(std::span<char *> arguments, const std::string &prefix);

} // namespace scythe::driver
