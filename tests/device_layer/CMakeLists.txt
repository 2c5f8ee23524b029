# The hosts know only scythe/device.h, so plain Clang builds them.
scythe_add_program(layer_kernels KERNEL_LIBRARY SOURCES kernels.cpp FLAGS ${SCYTHE_TEST_FLAGS})
set_target_properties(layer_kernels PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/kernels")
scythe_pack(kernels layer_kernels)

add_executable(device-layer devices.cpp libraries.cpp memory.cpp)
target_link_libraries(device-layer PRIVATE GTest::gmock GTest::gtest_main ${CMAKE_DL_LIBS})
scythe_add_device_tests(layer.interface device-layer)
scythe_add_test_on(level_zero layer device-layer)
scythe_add_test_on(opencl layer device-layer)

add_executable(device-layer-c host.c)
target_compile_options(device-layer-c PRIVATE -std=c99 -pedantic)
add_test(NAME layer.c COMMAND device-layer-c $<TARGET_FILE:layer_kernels>)

foreach(host IN ITEMS device-layer device-layer-c)
  target_link_libraries(${host} PRIVATE scythe-settings scythe-runtime)
  set_target_properties(${host} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(${host} layer_kernels libscythe_self_test)
endforeach()

add_test(NAME layer.ctypes COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/host.py"
  $<TARGET_FILE:scythe-runtime> $<TARGET_FILE:layer_kernels>)
