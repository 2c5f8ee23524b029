# What only an OpenCL device can show: the interop, and the results of legalised code.
find_package(OpenCL REQUIRED)
scythe_add_program(opencl-tests SOURCES interop.cpp legalising.cpp
  FLAGS ${SCYTHE_TEST_FLAGS} -fsycl-targets=x86-64-v3,spir64
  LIBRARIES GTest::gmock GTest::gtest_main OpenCL::OpenCL)
target_include_directories(opencl-tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/device")
scythe_add_test_on(opencl opencl opencl-tests)
