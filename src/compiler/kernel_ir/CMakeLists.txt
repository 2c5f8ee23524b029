add_library(scythe-kernel-ir STATIC
  builtins.cpp
  kernel.cpp
  library.cpp
  report.cpp)
target_link_libraries(scythe-kernel-ir PUBLIC scythe-llvm)
