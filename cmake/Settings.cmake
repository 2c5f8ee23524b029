# Settings shared by all of Scythe's own code.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions stay on: a compiler that stops beats one that emits wrong code.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# What only scythe++ uses: the plugin, scythe-lower and the device libraries.
set(SCYTHE_PRIVATE_DIR "${PROJECT_BINARY_DIR}/lib/scythe")

# With relative paths, all copies of the sources share one set of cached objects. ccache asks for
# the sloppiness before it works with a precompiled header.
find_program(SCYTHE_CCACHE ccache)
if(SCYTHE_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
    CCACHE_SLOPPINESS=pch_defines,time_macros "${SCYTHE_CCACHE}")
endif()

set(SCYTHE_WARNINGS -Wall -Wextra -Werror)

add_library(scythe-settings INTERFACE)
target_compile_options(scythe-settings INTERFACE ${SCYTHE_WARNINGS})
target_include_directories(scythe-settings INTERFACE
  "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")

file(REAL_PATH "${SCYTHE_CLANG}" clang_prefix)
cmake_path(SET clang_prefix NORMALIZE "${clang_prefix}/../..")
# A Clang with a system root of its own, as conda-forge's has, cannot use the machine's libraries.
if(NOT "/usr/include" IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  list(APPEND CMAKE_PREFIX_PATH "${clang_prefix}")
  list(APPEND CMAKE_SYSTEM_IGNORE_PREFIX_PATH / /usr /usr/local)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS "${clang_prefix}")
add_library(scythe-llvm INTERFACE)
target_include_directories(scythe-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(scythe-llvm INTERFACE scythe-settings LLVM)

# The first name under which CMake looks for a module scanner beside the compiler.
set(SCYTHE_SCANNER_NAME clang-scan-deps-${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
