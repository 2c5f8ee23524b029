#pragma once

#include "compiler/spirv/entry.hpp"
#include "compiler/spirv/legalise/pool_constants.hpp"

#include <llvm/ADT/ArrayRef.h>

namespace scythe::spirv {

/// `order` has the symbols of all of the object's kernels, whether they have entries or not.
std::string write_image(llvm::MutableArrayRef<Entry> entries, const ConstantPool &constants,
                        llvm::ArrayRef<std::string> order);

} // namespace scythe::spirv
