add_library(scythe-kernel-ir STATIC
  builtins.cpp
  call_graph.cpp
  count_bits.cpp
  kernel.cpp
  leaders.cpp
  library.cpp
  report.cpp
  run_passes.cpp
  shield_divisions.cpp
  unrestrict.cpp)
target_link_libraries(scythe-kernel-ir PUBLIC scythe-llvm)
