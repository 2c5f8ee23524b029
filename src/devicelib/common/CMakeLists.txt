# What needs nothing of a target: part of the C library, and the software sampler. The plugin links
# it into kernel IR, so like that it is not yet optimised.
scythe_add_device_library(common OUTPUT devicelib.bc
  SOURCES complex.cpp numbers.cpp strings.cpp ${sampler_sources}
  FLAGS -Xclang -disable-llvm-passes -Wno-return-type-c-linkage)
