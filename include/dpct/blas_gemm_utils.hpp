// Intel's header wraps oneMKL, which Scythe does not have.
#pragma once

#error                                                                                             \
    "dpct/blas_gemm_utils.hpp wraps oneMKL, which Scythe does not have. On NVIDIA, call cuBLASLt on the same pointers and stream, as examples/08_cuda_libraries.cpp and docs/from-cuda.md show"
