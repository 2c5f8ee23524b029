cmake_minimum_required(VERSION 3.25)

find_program(SCYTHE_CLANG clang++-22 REQUIRED DOC "The Clang that scythe++ drives")

if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()

if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER "${SCYTHE_CLANG}")
endif()
if(NOT DEFINED CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  find_program(CMAKE_C_COMPILER clang-22 REQUIRED)
endif()

# LLVM's package probes for its C libraries.
project(Scythe VERSION 0.1.0 DESCRIPTION "SYCL 2020 compiler and runtime" LANGUAGES C CXX)

option(SCYTHE_BUILD_TESTS "Build the tests, the examples and the benchmarks" ON)

include(cmake/Settings.cmake)
include(cmake/SyclPrograms.cmake)

add_subdirectory(src)
include(cmake/Install.cmake)
include(cmake/DebianPackages.cmake)

if(SCYTHE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
else()
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()

include(cmake/PrecompiledHeaders.cmake)
