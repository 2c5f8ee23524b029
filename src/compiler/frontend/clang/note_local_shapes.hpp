#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace scythe::frontend {

/// Annotates each kernel with the ranges of those local accessors of several dimensions that it
/// captures, and that always have the same. They are then as good as arrays of a fixed size.
std::unique_ptr<clang::ASTConsumer> note_local_shapes();

} // namespace scythe::frontend
