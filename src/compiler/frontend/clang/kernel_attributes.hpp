#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace scythe::frontend {

/// Makes SYCL's kernel attributes reach the IR, as the annotations of annotations.hpp.
void watch_kernel_attributes(clang::Preprocessor &preprocessor);

} // namespace scythe::frontend
