find_path(SCYTHE_OPENCL_HEADERS CL/cl_ext.h REQUIRED)

add_library(scythe-backend-opencl OBJECT
  allocator.cpp
  describe.cpp
  device.cpp
  discover.cpp
  interop.cpp
  kernel.cpp
  loader.cpp
  modules.cpp
  opaque_memory.cpp
  program.cpp
  stream.cpp
  transfer.cpp)
target_include_directories(scythe-backend-opencl SYSTEM PRIVATE "${SCYTHE_OPENCL_HEADERS}")
target_link_libraries(scythe-backend-opencl PUBLIC scythe-backend-spirv)
set_target_properties(scythe-backend-opencl PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
