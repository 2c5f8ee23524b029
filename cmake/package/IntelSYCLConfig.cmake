# Answers find_package(IntelSYCL), for projects written for DPC++. It lies in compat-bin, which CMake
# searches when that is in PATH.

get_filename_component(_scythe_package "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(_scythe_package "${_scythe_package}" DIRECTORY)
include("${_scythe_package}/ScytheConfig.cmake")
unset(_scythe_package)

if(NOT TARGET IntelSYCL::SYCL_CXX)
  add_library(IntelSYCL::SYCL_CXX ALIAS Scythe::sycl)
endif()
