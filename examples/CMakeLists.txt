# Each example checks its own result, so each is also a test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

find_package(CUDAToolkit QUIET)
if(NOT TARGET CUDA::cublas OR NOT TARGET CUDA::cufft)
  list(FILTER sources EXCLUDE REGEX _cuda_libraries)
endif()

list(FILTER sources EXCLUDE REGEX _halo_exchange)

foreach(source IN LISTS sources)
  cmake_path(GET source STEM lesson)
  scythe_add_program(${lesson} SOURCES ${source} FLAGS ${SCYTHE_TEST_FLAGS})
  scythe_add_device_tests(example.${lesson} ${lesson})
endforeach()

find_package(Vulkan REQUIRED)
target_link_libraries(07_vulkan PRIVATE Vulkan::Vulkan)

if(TARGET 08_cuda_libraries)
  target_link_libraries(08_cuda_libraries PRIVATE CUDA::cublas CUDA::cufft)
endif()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
scythe_add_program(09_halo_exchange SOURCES 09_halo_exchange.cpp FLAGS ${SCYTHE_TEST_FLAGS}
  LIBRARIES MPI::MPI_CXX)
foreach(way IN ITEMS reference x86-64-v4 gpu)
  add_test(NAME example.09_halo_exchange.${way} COMMAND "${PROJECT_SOURCE_DIR}/tests/run_on.sh"
    ${way} "${PROJECT_SOURCE_DIR}/tests/mpirun.sh" -n 2 $<TARGET_FILE:09_halo_exchange>)
  set_tests_properties(example.09_halo_exchange.${way} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_subdirectory(path_tracer)
