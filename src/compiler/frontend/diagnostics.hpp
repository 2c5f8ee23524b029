#pragma once

#include "compiler/frontend/images/run_lowerings.hpp"
#include "compiler/frontend/source_kernel.hpp"

#include <functional>

namespace scythe::frontend {

enum class Severity { note, remark, warning, error };

/// Shows one message to the user. The place has no file if the message concerns none.
using Reporter = std::function<void(Severity, const Frame &place, const std::string &message)>;

/// What became of `kernel` on one target, whether or not it got as far as the lowering.
KernelReport outcome(const SourceKernel &kernel, const TargetImage &image);

/// Tells the user why a target lacks `kernel`, and passes on the lowerings' remarks.
void diagnose(const SourceKernel &kernel, llvm::ArrayRef<TargetImage> images,
              const Options &options, const Reporter &report);

/// The same words as `diagnose` uses, on one line, for the runtime's exception.
std::string describe(const Finding &unsupported, const SourceKernel &kernel);

} // namespace scythe::frontend
