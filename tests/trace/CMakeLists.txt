scythe_add_program(traced SOURCES traced.cpp FLAGS ${SCYTHE_TEST_FLAGS})
set(script "${CMAKE_CURRENT_SOURCE_DIR}/timelines.py" $<TARGET_FILE:traced>)
add_test(NAME trace.file COMMAND "${PROJECT_SOURCE_DIR}/tests/run_on.sh" reference ${script} File)
foreach(way IN ITEMS x86-64-v3 gpu opencl level_zero)
  add_test(NAME trace.${way} COMMAND "${PROJECT_SOURCE_DIR}/tests/run_on.sh" ${way} ${script} Timeline)
  set_tests_properties(trace.${way} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
    ENVIRONMENT "SCYTHE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
