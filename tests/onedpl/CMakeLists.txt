# The migration library's helpers on oneDPL, which scripts/test.sh fetches if it can.
find_path(SCYTHE_ONEDPL_INCLUDE_DIR oneapi/dpl/execution
  HINTS "${PROJECT_BINARY_DIR}/onedpl" ENV DPL_ROOT PATH_SUFFIXES include)
if(NOT SCYTHE_ONEDPL_INCLUDE_DIR)
  add_test(NAME onedpl COMMAND sh -c "echo 'skipped: oneDPL was not found'; exit 77")
  set_tests_properties(onedpl PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

# libstdc++ 12's stable_sort uses what it deprecates.
scythe_add_program(onedpl-helpers SOURCES algorithms.cpp buffers.cpp FLAGS ${SCYTHE_TEST_FLAGS}
  -Wno-deprecated-declarations LIBRARIES GTest::gmock GTest::gtest_main)
target_include_directories(onedpl-helpers PRIVATE ../device)
target_include_directories(onedpl-helpers SYSTEM PRIVATE "${SCYTHE_ONEDPL_INCLUDE_DIR}")
target_compile_definitions(onedpl-helpers PRIVATE ONEDPL_USE_TBB_BACKEND=0
  ONEDPL_USE_OPENMP_BACKEND=0 _GLIBCXX_USE_TBB_PAR_BACKEND=0)
scythe_add_device_tests(onedpl onedpl-helpers)
