// Intel's header wraps oneDNN, which Scythe does not have.
#pragma once

#error                                                                                             \
    "dpct/dnnl_utils.hpp wraps oneDNN, which Scythe does not have. On NVIDIA, call cuDNN on the same pointers and stream, as examples/08_cuda_libraries.cpp and docs/from-cuda.md show"
