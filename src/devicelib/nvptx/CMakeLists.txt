# What the NVIDIA lowering links into kernels. Like them it is not yet optimised.
scythe_add_device_library(nvptx OUTPUT nvptx.bc
  SOURCES error.cpp gamma.cpp libclc.cpp maths.cpp reduce.cpp root_barrier.cpp
  FLAGS -Xclang -disable-llvm-passes -fconvergent-functions)
