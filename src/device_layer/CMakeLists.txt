# Part of the runtime library, so that a host program has one library to link or load.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(scythe-device-layer OBJECT ${sources})
target_link_libraries(scythe-device-layer PRIVATE scythe-settings ${CMAKE_DL_LIBS})
set_target_properties(scythe-device-layer PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# A file beside the runtime library, which must build without the compiler and holds no kernels.
# A link by scythe++ would leave the build folder's path in the installed file.
scythe_add_program(libscythe_self_test KERNEL_LIBRARY SOURCES self_test/kernels.cpp
  LIBRARIES scythe-runtime)
set_target_properties(libscythe_self_test PROPERTIES
  CXX_LINKER_LAUNCHER "" INSTALL_RPATH "$ORIGIN"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
