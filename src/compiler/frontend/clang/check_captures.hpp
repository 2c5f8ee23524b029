#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace scythe::frontend {

/// Warns of each capture or member of a kernel that cannot be sent to a device as bytes. Such a
/// kernel may work on the CPU, and then fault on a GPU.
std::unique_ptr<clang::ASTConsumer> check_captures();

} // namespace scythe::frontend
