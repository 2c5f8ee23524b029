add_library(scythe-lower-common STATIC
  convergence.cpp
  copy_arguments.cpp
  drop_hints.cpp
  expand_atomics.cpp
  expand_meetings.cpp
  find_problem.cpp
  fix_axes.cpp
  fold_features.cpp
  fold_known_words.cpp
  leaves.cpp
  limit_growth.cpp
  locks.cpp
  lowering.cpp
  place_group_memory.cpp
  plan_inlining.cpp
  read_closure_in_place.cpp
  return_raises.cpp
  split_composites.cpp)
target_link_libraries(scythe-lower-common PUBLIC scythe-kernel-ir)
