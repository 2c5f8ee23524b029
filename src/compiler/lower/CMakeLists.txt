add_executable(scythe-lower main.cpp targets.cpp)
target_link_libraries(scythe-lower PRIVATE scythe-lower-cpu scythe-lower-nvptx scythe-lower-spirv)
set_target_properties(scythe-lower PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SCYTHE_PRIVATE_DIR}")
