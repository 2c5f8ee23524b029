# All of the runtime but its table of back ends, which unit tests replace.
file(GLOB sources CONFIGURE_DEPENDS errors.cpp api/*.cpp command_graph/*.cpp devices/*.cpp
  external/*.cpp graph/*.cpp images/*.cpp kernels/*.cpp memory/*.cpp native/*.cpp process/*.cpp
  trace/*.cpp)
find_package(Threads REQUIRED)
add_library(scythe-runtime-core OBJECT ${sources})
target_link_libraries(scythe-runtime-core PUBLIC scythe-settings Threads::Threads
  INTERFACE $<TARGET_OBJECTS:scythe-sampler>)
add_dependencies(scythe-runtime-core scythe-sampler)

# The Level Zero driver borrows the back ends, so it must have been built from the same interface.
file(GLOB interface CONFIGURE_DEPENDS backend*.hpp driver_services.hpp native_arguments.hpp
  spirv_modules.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${interface})
foreach(header IN LISTS interface)
  file(SHA1 "${header}" header_hash)
  string(SHA1 interface_hash "${interface_hash}${header_hash}")
endforeach()
set(SCYTHE_INTERFACE_HASH ${interface_hash} PARENT_SCOPE)
set_source_files_properties(driver_services.cpp PROPERTIES
  COMPILE_DEFINITIONS SCYTHE_INTERFACE_HASH="${interface_hash}")

add_library(scythe-runtime SHARED backend_table.cpp driver_services.cpp)
target_link_libraries(scythe-runtime PRIVATE scythe-runtime-core scythe-compat scythe-device-layer)
target_include_directories(scythe-runtime INTERFACE "${PROJECT_SOURCE_DIR}/include")

foreach(backend IN ITEMS cpu cuda level_zero opencl)
  if(TARGET scythe-backend-${backend})
    string(TOUPPER ${backend} upper)
    target_compile_definitions(scythe-runtime PRIVATE SCYTHE_BACKEND_${upper})
    target_link_libraries(scythe-runtime PRIVATE scythe-backend-${backend})
  endif()
endforeach()

set_target_properties(scythe-runtime-core scythe-runtime PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
set_target_properties(scythe-runtime PROPERTIES
  OUTPUT_NAME scythe SOVERSION 1 LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

# Its threads outlive any library that loaded it, so it is never unloaded.
target_link_options(scythe-runtime PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:-z,nodelete LINKER:-z,defs)

# Programs link -lsycl, but record our own soname, so Intel's library is never loaded in its place.
add_custom_command(TARGET scythe-runtime POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E create_symlink
    "$<TARGET_SONAME_FILE_NAME:scythe-runtime>" "$<TARGET_FILE_DIR:scythe-runtime>/libsycl.so"
  VERBATIM)
