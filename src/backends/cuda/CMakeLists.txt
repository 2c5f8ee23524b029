add_library(scythe-backend-cuda OBJECT
  allocator.cpp
  array.cpp
  clock.cpp
  context.cpp
  device.cpp
  discover.cpp
  driver.cpp
  error_records.cpp
  external.cpp
  faults.cpp
  graph.cpp
  image.cpp
  interop.cpp
  kernel.cpp
  memory_hints.cpp
  native_events.cpp
  peers.cpp
  pool.cpp
  slabs.cpp
  stream.cpp
  textures.cpp
  transfer.cpp
  virtual_memory.cpp)
target_link_libraries(scythe-backend-cuda PUBLIC scythe-backend-common)
set_target_properties(scythe-backend-cuda PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
