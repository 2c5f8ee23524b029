add_library(scythe-ze-driver SHARED
  api.cpp
  command_list.cpp
  context.cpp
  device.cpp
  driver.cpp
  engine.cpp
  event.cpp
  image.cpp
  kernel.cpp
  tables.cpp
  transfers.cpp
  modules/kernel_file.cpp
  modules/module.cpp
  modules/native.cpp
  modules/spirv.cpp)
find_package(Threads REQUIRED)
target_link_libraries(scythe-ze-driver PRIVATE
  scythe-runtime scythe-backend-common scythe-level-zero-headers Threads::Threads)
set_source_files_properties(driver.cpp PROPERTIES
  COMPILE_DEFINITIONS SCYTHE_INTERFACE_HASH="${SCYTHE_INTERFACE_HASH}")
set_target_properties(scythe-ze-driver PROPERTIES
  OUTPUT_NAME ze_scythe INSTALL_RPATH "$ORIGIN"
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

# The loader unloads drivers at exit, when threads of this one may still exist.
target_link_options(scythe-ze-driver PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:-z,nodelete LINKER:-z,defs)
