# What find_package(Scythe) reads, in lib/cmake/Scythe of a build or of an installation.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(Scythe_FOUND FALSE)
  set(Scythe_NOT_FOUND_MESSAGE "Scythe needs CMake 3.21 or later, and this is ${CMAKE_VERSION}.")
  return()
endif()

if(NOT TARGET Scythe::sycl)
  include("${CMAKE_CURRENT_LIST_DIR}/ScytheTargets.cmake")
  # Links are followed first, because /lib is one to /usr/lib.
  get_filename_component(_scythe_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_scythe_prefix "${_scythe_prefix}/../../.." ABSOLUTE)
  scythe_import("${_scythe_prefix}" "${_scythe_prefix}/include"
    "${CMAKE_CURRENT_LIST_DIR}/replace_compiler.sh")
  unset(_scythe_prefix)
endif()
