# Part of the runtime library, so that a process has one device manager. It sees only the public
# headers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp images/*.cpp)
add_library(scythe-compat OBJECT ${sources})
target_compile_options(scythe-compat PRIVATE ${SCYTHE_WARNINGS})
target_include_directories(scythe-compat PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(scythe-compat PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(scythe-compat PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
