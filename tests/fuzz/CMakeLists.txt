# Two seeds for each idiom. run.py takes any others.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_custom_command(OUTPUT kernels.cpp
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" 1-120 kernels.cpp
  DEPENDS generate.py idioms.py statements.py expressions.py
  VERBATIM)
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS -Wno-everything)

scythe_add_program(fuzz SOURCES harness.cpp kernels.cpp FLAGS ${SCYTHE_TEST_FLAGS} -ffp-contract=off)
target_include_directories(fuzz PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
scythe_add_device_tests(fuzz fuzz)

# The harness must notice each kind of fault, and blame only the seeds that have one.
scythe_add_program(fuzz-planted SOURCES harness.cpp planted_faults.cpp FLAGS -fsycl-targets=native_cpu)
add_test(NAME fuzz.planted-faults
  COMMAND "${PROJECT_SOURCE_DIR}/tests/run_on.sh" x86-64-v3 $<TARGET_FILE:fuzz-planted>)
set_tests_properties(fuzz.planted-faults PROPERTIES
  SKIP_RETURN_CODE 77
  PASS_REGULAR_EXPRESSION "seed 1: [^\n]*finals.5. is 0x1, not 0.\nseed 2: Segm.*\n1 agreed, 2 failed")

add_subdirectory(parsers)
