# All but the files in clang/ need only LLVM.
add_library(scythe-frontend STATIC
  diagnostics.cpp
  fold_is_lowered.cpp
  mark_convergent.cpp
  names.cpp
  options.cpp
  pipeline.cpp
  stamp.cpp
  extract/clone_kernels.cpp
  extract/expand_builtins.cpp
  extract/find_obstacle.cpp
  extract/inline_obstacles.cpp
  extract/leave_out_obstructed.cpp
  extract/link_device_library.cpp
  extract/map_maths.cpp
  extract/note_effects.cpp
  extract/relax_floating_point.cpp
  extract/remove_exceptions.cpp
  extract/remove_instrumentation.cpp
  extract/replace_host_addresses.cpp
  extract/simplify.cpp
  extract/strip_host_details.cpp
  host/allow_uninitialised.cpp
  host/find_kernels.cpp
  host/key_calls.cpp
  host/key_constants.cpp
  host/mark_device_globals.cpp
  host/mark_steps.cpp
  host/meet_around_leaders.cpp
  host/note_local_memory.cpp
  host/prepare_reference_path.cpp
  host/require_aspects.cpp
  host/supply_shuffles.cpp
  host/take_annotations.cpp
  images/embed.cpp
  images/reference_image.cpp
  images/run_lowerings.cpp
  linking/bundle.cpp
  linking/find_externals.cpp)
target_link_libraries(scythe-frontend PUBLIC scythe-kernel-ir)

# Clang's own symbols come from the process that loads the plugin.
add_library(scythe-plugin MODULE
  clang/check_captures.cpp
  clang/find_device_globals.cpp
  clang/kernel_attributes.cpp
  clang/kernel_types.cpp
  clang/note_local_shapes.cpp
  clang/plugin.cpp)
target_link_libraries(scythe-plugin PRIVATE scythe-frontend ${CMAKE_DL_LIBS})
set_target_properties(scythe-plugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${SCYTHE_PRIVATE_DIR}")
