# It has the driver's soname, so once the test has loaded it, the back end's dlopen finds it.
add_library(stand-in-cuda SHARED stand_in.cpp)
target_link_libraries(stand-in-cuda PRIVATE scythe-settings)
set_target_properties(stand-in-cuda PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

scythe_add_unit_test(cuda-backend
  SOURCES declarations.cpp discovery.cpp external.cpp facets.cpp graph.cpp images.cpp launch.cpp
    memory.cpp stream.cpp
  LIBRARIES scythe-backend-cuda stand-in-cuda)

scythe_add_program(driver-errors SOURCES driver_errors.cpp
  FLAGS -O0 -fsycl-targets=x86-64-v3,nvptx64-nvidia-cuda
  LIBRARIES scythe-settings stand-in-cuda GTest::gmock GTest::gtest_main)
set_target_properties(driver-errors PROPERTIES CXX_STANDARD 20)
add_test(NAME unit.driver-errors COMMAND driver-errors)

find_path(SCYTHE_CUDA_INCLUDE_DIR cuda.h HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES include)
if(SCYTHE_CUDA_INCLUDE_DIR)
  target_include_directories(unit-cuda-backend SYSTEM PRIVATE "${SCYTHE_CUDA_INCLUDE_DIR}")
endif()
