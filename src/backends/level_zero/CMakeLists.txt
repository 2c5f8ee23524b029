# Only the headers: the loader is opened at run time.
find_path(SCYTHE_LEVEL_ZERO_INCLUDE_DIR level_zero/ze_ddi.h DOC "From Debian's libze-dev")
if(NOT SCYTHE_LEVEL_ZERO_INCLUDE_DIR)
  message(WARNING "Level Zero's back end and driver are left out, as its headers were not found.")
  return()
endif()
add_library(scythe-level-zero-headers INTERFACE)
target_include_directories(scythe-level-zero-headers SYSTEM INTERFACE
  "${SCYTHE_LEVEL_ZERO_INCLUDE_DIR}")

add_library(scythe-backend-level_zero OBJECT
  channel.cpp
  clock.cpp
  description.cpp
  device.cpp
  discover.cpp
  driver.cpp
  foreign_event.cpp
  image.cpp
  interop.cpp
  kernel.cpp
  loader.cpp
  session.cpp
  stream.cpp
  transfer.cpp
  turnstile.cpp)
target_link_libraries(scythe-backend-level_zero PUBLIC
  scythe-backend-spirv scythe-level-zero-headers ${CMAKE_DL_LIBS})
set_target_properties(scythe-backend-level_zero PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
