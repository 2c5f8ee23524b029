# libFuzzer targets. Only `cmake --build build --target parser-fuzzers` builds them.
set(checks -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -O1 -gline-tables-only)
add_custom_target(parser-fuzzers)

# Gives the program fuzz-NAME instrumented copies of the sources that it tests.
function(add_parser name)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/src/" OUTPUT_VARIABLE sources)
  add_library(fuzzed-${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(fuzzed-${name} PUBLIC scythe-settings)
  target_compile_options(fuzzed-${name} PRIVATE ${checks})
  # Or clang-tidy would check each source once more.
  set_target_properties(fuzzed-${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(fuzz-${name} PRIVATE fuzzed-${name})
  target_link_options(fuzz-${name} PRIVATE ${checks})
  set_target_properties(fuzz-${name} PROPERTIES
    EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(parser-fuzzers fuzz-${name})
endfunction()

add_executable(fuzz-selector selector.cpp)
target_link_libraries(fuzz-selector PRIVATE scythe-runtime)
add_parser(selector runtime/devices/device_filter.cpp)

add_executable(fuzz-flags flags.cpp)
add_parser(flags driver/command.cpp driver/flags.cpp driver/linker.cpp driver/request.cpp
  driver/targets.cpp)
target_compile_definitions(fuzzed-flags PRIVATE $<TARGET_PROPERTY:scythe-driver,COMPILE_DEFINITIONS>)
target_include_directories(fuzzed-flags SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(fuzz-flags PRIVATE $<TARGET_PROPERTY:scythe-driver,LINK_LIBRARIES>)

# Its own file is not instrumented: a damaged pointer may lead to the padding between its globals.
scythe_add_program(fuzz-descriptor SOURCES descriptor.cpp)
set_target_properties(fuzz-descriptor PROPERTIES CXX_STANDARD 20)
add_parser(descriptor backends/cuda/image.cpp backends/spirv/code.cpp runtime/kernels/integrity.cpp
  runtime/process/loaded_objects.cpp)
target_compile_options(fuzzed-descriptor PRIVATE -mllvm -asan-globals=0)
