# It is linked after kernels have been optimised, so it comes optimised too. Its integers wrap, and
# each of its multiply-adds is fused or not exactly as written.
scythe_add_device_library(cpu OUTPUT x86-64.bc SOURCES maths.cpp pending_sums.cpp powers.cpp
  FLAGS -fwrapv -ffp-contract=off -fno-slp-vectorize)
