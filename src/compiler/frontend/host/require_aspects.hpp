#pragma once

#include "compiler/frontend/diagnostics.hpp"
#include "compiler/frontend/host/take_annotations.hpp"

namespace scythe::frontend {

/// Makes each kernel require the aspects that `[[sycl::device_has]]` lists on any function that it
/// reaches. Warns where such a function uses an optional feature that its list leaves out.
void require_aspects(llvm::MutableArrayRef<SourceKernel> kernels, const Annotations &annotations,
                     const Reporter &report);

} // namespace scythe::frontend
