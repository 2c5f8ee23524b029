// Intel's header wraps oneCCL, which Scythe does not have.
#pragma once

#error                                                                                             \
    "dpct/ccl_utils.hpp wraps oneCCL, which Scythe does not have. On NVIDIA, call NCCL on the same pointers and stream, as examples/08_cuda_libraries.cpp and docs/from-cuda.md show"
