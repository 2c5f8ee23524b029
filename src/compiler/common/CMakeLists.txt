add_library(scythe-lower-common STATIC
  expand_atomics.cpp
  expand_meetings.cpp
  fix_axes.cpp
  fold_features.cpp
  lowering.cpp)
target_link_libraries(scythe-lower-common PUBLIC scythe-kernel-ir)
