set(script "${CMAKE_CURRENT_SOURCE_DIR}/test.py" $<TARGET_FILE:path_tracer>)
add_test(NAME path_tracer.input COMMAND ${script} Input)
foreach(way IN ITEMS reference x86-64-v3 x86-64-v4 gpu opencl)
  add_test(NAME path_tracer.${way}
    COMMAND "${PROJECT_SOURCE_DIR}/tests/run_on.sh" ${way} ${script} Pictures)
  set_tests_properties(path_tracer.${way} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
    ENVIRONMENT "SCYTHE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
