# What the SPIR-V lowering links into kernels. It comes optimised, because that lowering is not.
scythe_add_device_library(spirv OUTPUT spirv.bc
  SOURCES collectives.cpp outbox.cpp short_floats.cpp turns.cpp
  FLAGS -fconvergent-functions -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-jump-tables)
