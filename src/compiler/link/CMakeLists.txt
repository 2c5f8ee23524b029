# CMake finds the link command in a compiler's output by a name that ends in "-ld".
add_executable(scythe-ld main.cpp kernel_object.cpp)
target_link_libraries(scythe-ld PRIVATE scythe-frontend)
set_target_properties(scythe-ld PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SCYTHE_PRIVATE_DIR}")
