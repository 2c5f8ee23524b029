# The part of the C library that needs nothing of a target. The plugin links it into kernel IR, so
# like that it is not yet optimised.
scythe_add_device_library(common OUTPUT devicelib.bc SOURCES complex.cpp numbers.cpp strings.cpp
  FLAGS -Xclang -disable-llvm-passes -Wno-return-type-c-linkage)
