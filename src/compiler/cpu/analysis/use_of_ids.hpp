// What the way in which a rows body uses its ids says about how best to run it.
#pragma once

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace scythe::cpu {

class Shapes;

/// Whether an access's lanes lie far apart, but beside those of their neighbours along `axis`, as
/// in a transposition.
bool walks_columns(const llvm::Function &body, const Shapes &shapes, unsigned axis);

/// Whether `access` is in a loop that takes each lane along a row of its own.
bool walks_own_row(const llvm::Instruction &access, const Shapes &shapes);

/// Whether any is. Each lane then needs a cache line to itself,
/// and rows whose length is a power of two have those all in one set.
bool walks_own_rows(const llvm::Function &body, const Shapes &shapes);

/// Whether a body splits ids into rows of a constant length that a vector's lanes do not fit.
bool cuts_vectors(const llvm::Function &body, const Shapes &shapes);

/// Whether a body has an output to stream, and would be no slower if it started anywhere.
bool may_start_anywhere(llvm::Function &body, const Shapes &shapes);

/// Whether all but one work-item of a row return at once, as in a hierarchical kernel.
bool leaves_work_to_one(const llvm::Function &body);

} // namespace scythe::cpu
