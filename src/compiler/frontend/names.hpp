// Making C++ symbols readable.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <string>

namespace scythe::frontend {

/// A qualified name without return type, parameters or template arguments: "std::vector::resize".
/// `symbol` may be mangled or not.
std::string plain_name(llvm::StringRef symbol);

/// The first template argument in the demangled form of `symbol`.
std::string first_template_argument(llvm::StringRef symbol);

/// Whether `symbol` belongs to SYCL's headers or the standard library, and not to the user.
bool is_library_name(llvm::StringRef symbol);

/// A short identifier that resembles `name`, and that PTX and ELF both accept.
std::string identifier_like(llvm::StringRef name);

/// Gives each kernel of a module a symbol of its own, which a profiler will show.
class KernelSymbols {
public:
  /// An unnamed lambda is known by its `line`.
  std::string make(llvm::StringRef name, unsigned line);

private:
  llvm::StringMap<unsigned> namesakes_;
};

} // namespace scythe::frontend
