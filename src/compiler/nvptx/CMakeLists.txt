add_library(scythe-lower-nvptx STATIC
  emit_ptx.cpp
  entry.cpp
  expand_maths.cpp
  find_runs.cpp
  find_unsupported.cpp
  flatten_switches.cpp
  guard_costly_maths.cpp
  link_libraries.cpp
  loads_in_loop.cpp
  lockstep.cpp
  lower_collectives.cpp
  lower_images.cpp
  lower_nvptx.cpp
  lower_printf.cpp
  lower_queries.cpp
  lower_raise.cpp
  lower_root_barriers.cpp
  lower_tiles.cpp
  make_reducible.cpp
  mark_read_only.cpp
  narrow_indices.cpp
  qualify_atomics.cpp
  read_closure_in_place.cpp
  request_unrolling.cpp
  run_along_rows.cpp
  separate_pointers.cpp
  shape_range.cpp
  spread_items.cpp
  target.cpp
  test_after_step.cpp
  trim_debug_info.cpp
  unrestrict_barriers.cpp
  unswitch_loops.cpp
  widen_copies.cpp
  write_image.cpp)
target_link_libraries(scythe-lower-nvptx PUBLIC scythe-lower-common)
add_dependencies(scythe-lower-nvptx scythe-devicelib-nvptx)
