find_path(SCYTHE_SPIRV_HEADERS spirv/unified1/spirv.hpp REQUIRED)

add_library(scythe-lower-spirv STATIC
  entry.cpp
  find_unsupported.cpp
  groups/emulate_sub_groups.cpp
  groups/gather_barriers.cpp
  groups/hub.cpp
  groups/keep_lockstep.cpp
  groups/rotate_groups.cpp
  groups/share_locks.cpp
  groups/use_sub_groups.cpp
  hoist_variables.cpp
  legalise/expand_integers.cpp
  legalise/expand_maths.cpp
  legalise/legalise_atomics.cpp
  legalise/legalise_memory.cpp
  legalise/pool_constants.cpp
  legalise/soften_short_floats.cpp
  legalise/split_integers.cpp
  legalise/widen_integers.cpp
  lower_output.cpp
  lower_queries.cpp
  lower_spirv.cpp
  write/assembler.cpp
  write/body.cpp
  write/spaces.cpp
  write/standard_library.cpp
  write/write_arithmetic.cpp
  write/write_effects.cpp
  write/write_image.cpp
  write/write_module.cpp)
target_include_directories(scythe-lower-spirv SYSTEM PRIVATE "${SCYTHE_SPIRV_HEADERS}")
target_link_libraries(scythe-lower-spirv PUBLIC scythe-lower-common)
add_dependencies(scythe-lower-spirv scythe-devicelib-spirv)
