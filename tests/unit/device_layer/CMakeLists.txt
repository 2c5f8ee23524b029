scythe_add_unit_test(device_layer SOURCES odd_drivers.cpp with_odd_drivers.cpp
  LIBRARIES scythe-device-layer scythe-runtime-core scythe-backend-cpu ${CMAKE_DL_LIBS})
target_include_directories(unit-device_layer PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(unit-device_layer PRIVATE
  SELF_TEST_LIBRARY="$<TARGET_FILE:libscythe_self_test>")
add_dependencies(unit-device_layer libscythe_self_test)
# So that a kernel library calls this program's runtime, and not the shared one.
set_target_properties(unit-device_layer PROPERTIES ENABLE_EXPORTS ON)
