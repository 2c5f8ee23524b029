# What Scythe gives to other projects, whether they find it or build it.

cmake_policy(VERSION 3.21...3.25)

# Makes Scythe::compiler, which is scythe++, and Scythe::sycl, the headers and the runtime.
function(scythe_import prefix headers launcher)
  add_executable(Scythe::compiler IMPORTED GLOBAL)
  set_target_properties(Scythe::compiler PROPERTIES
    IMPORTED_LOCATION "${prefix}/bin/scythe++" SCYTHE_LAUNCHER "${launcher}")

  add_library(Scythe::sycl SHARED IMPORTED GLOBAL)
  set_target_properties(Scythe::sycl PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib/libscythe.so.1"
    IMPORTED_SONAME libscythe.so.1
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_COMPILE_FEATURES cxx_std_17)

  # CMake drops a folder that the compiler searches anyway, but clangd must be told of it.
  if(headers IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES AND NOT prefix STREQUAL "/usr")
    set_property(TARGET Scythe::sycl PROPERTY
      INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-isystem${headers}>")
  endif()
endfunction()

# add_sycl_to_target(TARGET name [SOURCES file...] [OPTIONS flag...])
#
# Compiles and links all of a target's C++ with scythe++, whatever the project's compiler is, so
# SOURCES changes nothing. OPTIONS, and SCYTHE_OPTIONS before them, are flags that only scythe++
# knows. They go in a launcher, so the compilation database holds commands that clangd can read.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" TARGET "SOURCES;OPTIONS")
  if(ARGC EQUAL 1)
    set(arg_TARGET "${ARGV0}")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_TARGET)
    message(FATAL_ERROR "Usage: add_sycl_to_target(TARGET name [SOURCES file...] [OPTIONS flag...])")
  endif()
  if(NOT TARGET "${arg_TARGET}")
    message(FATAL_ERROR "add_sycl_to_target: there is no target '${arg_TARGET}'; make it first")
  endif()

  # Unlike target_link_libraries, this suits targets that use either of its signatures.
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES Scythe::sycl)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Scythe::sycl)
  # scythe++ defines it anyway, but clangd and the module scanner read only the command.
  target_compile_definitions(${arg_TARGET} PRIVATE SYCL_LANGUAGE_VERSION=202012L)

  separate_arguments(options UNIX_COMMAND "${SCYTHE_OPTIONS}")
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # For these two, CMake would pass flags and run tools that suit only the project's compiler.
    set_target_properties(${arg_TARGET} PROPERTIES
      CXX_SCAN_FOR_MODULES OFF INTERPROCEDURAL_OPTIMIZATION OFF)
    list(APPEND options -Wno-unknown-warning-option)
  endif()
  scythe_replace_compiler(${arg_TARGET} ${options} ${arg_OPTIONS})
endfunction()

# Puts scythe++ and the given flags in the compiler's place, behind any launcher such as ccache.
function(scythe_replace_compiler target)
  get_target_property(compiler Scythe::compiler IMPORTED_LOCATION)
  get_target_property(launcher Scythe::compiler SCYTHE_LAUNCHER)

  # With CXX="ccache g++", the compiler is two words.
  string(REGEX MATCH "^ *[^ -]" has_second_word "${CMAKE_CXX_COMPILER_ARG1}")
  set(replaced --replacing=1)
  if(has_second_word)
    set(replaced --replacing=2)
  endif()

  foreach(property IN ITEMS CXX_COMPILER_LAUNCHER CXX_LINKER_LAUNCHER)
    get_property(command TARGET ${target} PROPERTY ${property})
    if(launcher IN_LIST command) # A project may call this for each of its sources.
      list(INSERT command -1 "" ${ARGN})
    else()
      set(command "${launcher}" ${command} "${compiler}" ${ARGN} ${replaced})
    endif()
    set_property(TARGET ${target} PROPERTY ${property} ${command})
  endforeach()
endfunction()
