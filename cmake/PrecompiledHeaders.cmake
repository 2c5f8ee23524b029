# Most of the time to compile or lint one of our files goes on reading other projects' headers, so
# those are precompiled. Our own are not: they would count as system headers, and lose their warnings.
#
# target_precompile_headers would put the build's path in the result. These are the same bytes in
# every copy of the sources, so the copies still share ccache's objects.

add_custom_target(scythe-precompiled-headers)
if(CMAKE_DISABLE_PRECOMPILE_HEADERS OR NOT CMAKE_CXX_COMPILER STREQUAL SCYTHE_CLANG)
  return()
endif()

# Clang needs a main file, and records its path. This one is outside the sources, and empty in C++.
execute_process(COMMAND "${SCYTHE_CLANG}" -print-file-name=include/iso646.h
  OUTPUT_VARIABLE empty_header OUTPUT_STRIP_TRAILING_WHITESPACE)

# scythe_precompile(NAME HEADERS header... FLAGS flag... TARGETS target...)
# Clang refuses the result unless FLAGS choose the language and the kind of code as the targets do.
function(scythe_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;FLAGS;TARGETS")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  list(TRANSFORM arg_HEADERS PREPEND --include=)
  set(file "${PROJECT_BINARY_DIR}/${name}.pch")
  add_custom_command(OUTPUT "${file}" DEPFILE "${file}.d" DEPENDS "${SCYTHE_CLANG}"
    COMMAND "${SCYTHE_CLANG}" ${flags} ${arg_FLAGS} ${arg_HEADERS} -Xclang -fno-pch-timestamp
      -fpch-instantiate-templates
      -MD -MF "${file}.d" -x c++-header "${empty_header}" -o "${file}"
    WORKING_DIRECTORY / VERBATIM)
  add_custom_target(scythe-precompiled-${name} DEPENDS "${file}")
  add_dependencies(scythe-precompiled-headers scythe-precompiled-${name})
  foreach(target IN LISTS arg_TARGETS)
    add_dependencies(${target} scythe-precompiled-${name})
    target_compile_options(${target} PRIVATE -include-pch "${file}")
  endforeach()
endfunction()

set(standard_headers algorithm array atomic chrono cmath functional iterator map memory mutex
  optional string unordered_map variant vector)

list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE llvm_folders)
scythe_precompile(llvm
  HEADERS llvm/IR/IRBuilder.h llvm/IR/InstIterator.h llvm/IR/IntrinsicInst.h llvm/IR/Module.h
  FLAGS -std=c++20 -fPIC ${llvm_folders}
  TARGETS scythe-kernel-ir scythe-frontend scythe-plugin scythe-lower-common scythe-lower-cpu
    scythe-lower-nvptx scythe-lower-spirv)

scythe_precompile(standard
  HEADERS ${standard_headers}
  FLAGS -std=c++20 -fPIC -fvisibility=hidden -fvisibility-inlines-hidden
  TARGETS scythe-runtime-core scythe-compat scythe-device-layer scythe-ze-driver
    scythe-backend-cpu scythe-backend-cuda scythe-backend-level_zero scythe-backend-opencl)

if(SCYTHE_BUILD_TESTS)
  find_package(GTest REQUIRED CONFIG)
  get_target_property(gtest_flags GTest::gtest INTERFACE_INCLUDE_DIRECTORIES)
  list(REMOVE_ITEM gtest_flags ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(TRANSFORM gtest_flags PREPEND -isystem)
  get_target_property(gtest_options GTest::gtest INTERFACE_COMPILE_OPTIONS)
  if(gtest_options)
    list(APPEND gtest_flags ${gtest_options})
  endif()
  get_directory_property(device_tests DIRECTORY tests/device BUILDSYSTEM_TARGETS)
  scythe_precompile(device-tests
    HEADERS ${standard_headers} bitset fstream iomanip numeric gtest/gtest.h
    FLAGS -std=c++17 -fPIE ${gtest_flags}
    TARGETS ${device_tests})
  scythe_precompile(unit-tests
    HEADERS ${standard_headers} gmock/gmock.h
    FLAGS -std=c++20 -fPIE ${gtest_flags}
    TARGETS unit-cpu-backend unit-cuda-backend unit-device_layer unit-runtime)
endif()
