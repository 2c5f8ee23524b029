scythe_add_program(path_tracer_kernels KERNEL_LIBRARY SOURCES kernels/library.cpp
  FLAGS ${SCYTHE_TEST_FLAGS})

# GCC builds the host, to show that it needs nothing of Scythe's compiler.
find_program(SCYTHE_GCC g++ REQUIRED)
set(launcher "${PROJECT_SOURCE_DIR}/cmake/replace_compiler.sh" "${SCYTHE_GCC}" --replacing=1)
file(GLOB sources CONFIGURE_DEPENDS host/*.cpp)
add_executable(path_tracer ${sources})
set_target_properties(path_tracer PROPERTIES
  CXX_STANDARD 17
  CXX_COMPILER_LAUNCHER "${launcher}"
  CXX_LINKER_LAUNCHER "${launcher}"
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(path_tracer PRIVATE ${SCYTHE_WARNINGS})
target_link_libraries(path_tracer PRIVATE scythe-runtime stb tinyobjloader)
add_dependencies(path_tracer path_tracer_kernels)
