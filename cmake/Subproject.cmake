# Scythe within another project, by FetchContent or add_subdirectory. It gets a build of its own, so
# that the other project's compiler, flags and build type neither reach it nor are changed by it.

include(ExternalProject)
include("${CMAKE_CURRENT_LIST_DIR}/package/ScytheTargets.cmake")

set(SCYTHE_BUILD_DIR "${CMAKE_CURRENT_BINARY_DIR}/toolchain" CACHE PATH "Where Scythe is built")

ExternalProject_Add(scythe
  SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}"
  BINARY_DIR "${SCYTHE_BUILD_DIR}"
  CONFIGURE_COMMAND "${CMAKE_COMMAND}" -E env
    --unset=CC --unset=CXX --unset=CFLAGS --unset=CXXFLAGS --unset=LDFLAGS
    --unset=CMAKE_BUILD_TYPE --unset=CMAKE_TOOLCHAIN_FILE
    "${CMAKE_COMMAND}" -G Ninja --log-level=WARNING <SOURCE_DIR>
    -DSCYTHE_BUILD_TESTS=OFF "-DSCYTHE_CLANG=${SCYTHE_CLANG}"
  BUILD_COMMAND "${CMAKE_COMMAND}" --build .
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS <BINARY_DIR>/lib/libscythe.so.1 <BINARY_DIR>/lib/scythe/toolchain.h
  USES_TERMINAL_BUILD ON
  INSTALL_COMMAND "")

scythe_import("${SCYTHE_BUILD_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/include"
  "${CMAKE_CURRENT_LIST_DIR}/replace_compiler.sh")
add_dependencies(Scythe::sycl scythe)
add_dependencies(Scythe::compiler scythe)
