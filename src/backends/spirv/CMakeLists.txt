# What the back ends that load SPIR-V share. It calls neither OpenCL nor Level Zero.
add_library(scythe-backend-spirv STATIC code.cpp kernel.cpp outboxes.cpp print_log.cpp
  private_memory.cpp)
target_link_libraries(scythe-backend-spirv PUBLIC scythe-backend-common)
set_target_properties(scythe-backend-spirv PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
