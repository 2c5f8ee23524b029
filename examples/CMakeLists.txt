# Each example checks its own result, so each is also a test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

find_package(CUDAToolkit QUIET)
if(NOT TARGET CUDA::cublas OR NOT TARGET CUDA::cufft)
  list(FILTER sources EXCLUDE REGEX _cuda_libraries)
endif()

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

add_subdirectory(path_tracer)
