# A quick share of the seeds. run.py takes any others.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_custom_command(OUTPUT kernels.cpp
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" 1-60 kernels.cpp
  DEPENDS generate.py statements.py expressions.py
  VERBATIM)
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS -Wno-everything)

scythe_add_program(fuzz SOURCES harness.cpp kernels.cpp FLAGS ${SCYTHE_TEST_FLAGS} -ffp-contract=off)
target_include_directories(fuzz PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
scythe_add_device_tests(fuzz fuzz)
