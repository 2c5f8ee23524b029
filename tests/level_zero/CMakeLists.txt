find_library(SCYTHE_LEVEL_ZERO_LOADER ze_loader REQUIRED DOC "From Debian's libze-dev")

# A second driver, which makes the loader wrap every handle.
add_custom_command(OUTPUT libze_second.so DEPENDS scythe-ze-driver
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:scythe-ze-driver> libze_second.so VERBATIM)

set(kernel_file "${CMAKE_CURRENT_BINARY_DIR}/kernels.scythe")
add_custom_command(OUTPUT "${kernel_file}"
  COMMAND "${PROJECT_BINARY_DIR}/bin/scythe++" -std=c++17 -fscythe-kernel-file ${SCYTHE_TEST_FLAGS}
          ${SCYTHE_WARNINGS} "${CMAKE_CURRENT_SOURCE_DIR}/kernels.cpp" -o "${kernel_file}"
          -MD -MF "${kernel_file}.d"
  DEPENDS kernels.cpp scythe-toolchain "${SCYTHE_TOOLCHAIN_HEADER}" DEPFILE "${kernel_file}.d"
  VERBATIM)
add_custom_target(level-zero-fixtures ALL DEPENDS libze_second.so "${kernel_file}")

# Only so that the linters know how to read it.
add_library(level-zero-kernels OBJECT EXCLUDE_FROM_ALL kernels.cpp)
target_link_libraries(level-zero-kernels PRIVATE scythe-settings)

# A plain Level Zero program, and a SYCL one.
add_executable(level-zero-driver driver.cpp modules.cpp)
set_target_properties(level-zero-driver PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(level-zero-driver PRIVATE scythe-settings)
scythe_add_program(level-zero-interop SOURCES interop.cpp ownership.cpp FLAGS ${SCYTHE_TEST_FLAGS})

foreach(subject IN ITEMS driver interop)
  set(program level-zero-${subject})
  target_link_libraries(${program} PRIVATE
    scythe-level-zero-headers "${SCYTHE_LEVEL_ZERO_LOADER}" GTest::gmock GTest::gtest_main)
  target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  add_dependencies(${program} level-zero-fixtures)
  foreach(way IN ITEMS level_zero level_zero_twice)
    scythe_add_test_on(${way} level_zero.${subject} ${program})
    scythe_add_test_on(${way} level_zero.${subject}.system_loader ${program})
    set_property(TEST level_zero.${subject}.system_loader.${way} APPEND PROPERTY
      ENVIRONMENT SCYTHE_SYSTEM_LOADER=1)
  endforeach()
endforeach()
