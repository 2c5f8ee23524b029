# Builds SYCL programs with the scythe++ of this build.

set(SCYTHE_TOOLCHAIN_HEADER "${SCYTHE_PRIVATE_DIR}/toolchain.h")
set(SCYTHE_TEST_FLAGS -Werror=scythe-fallback -fscythe-verify)

# scythe_add_program(NAME [KERNEL_LIBRARY] SOURCES file... [FLAGS flag...] [LIBRARIES library...])
#
# Makes an ordinary C++17 executable target, in the current build folder. A launcher puts scythe++
# in Clang's place and adds the flags that only scythe++ knows, so the compilation database holds
# commands that clang-tidy and clangd can read. KERNEL_LIBRARY makes NAME.so instead.
function(scythe_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg KERNEL_LIBRARY "" "SOURCES;FLAGS;LIBRARIES")

  set(own_flag_pattern "^-(f|W|R|X)[a-z=-]*(sycl|scythe)|^-fp-model|^--cuda-gpu-arch")
  set(own_flags -fsycl ${arg_FLAGS})
  list(FILTER own_flags INCLUDE REGEX "${own_flag_pattern}")
  list(FILTER arg_FLAGS EXCLUDE REGEX "${own_flag_pattern}")
  set(launcher "${PROJECT_SOURCE_DIR}/cmake/replace_compiler.sh"
               "${PROJECT_BINARY_DIR}/bin/scythe++" ${own_flags} --replacing=1)

  if(arg_KERNEL_LIBRARY)
    add_library(${name} MODULE ${arg_SOURCES})
  else()
    add_executable(${name} ${arg_SOURCES})
  endif()
  set_target_properties(${name} PROPERTIES
    PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    CXX_STANDARD 17
    CXX_COMPILER_LAUNCHER "${launcher}"
    CXX_LINKER_LAUNCHER "${launcher}"
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  # Our headers are system headers to users, but we want their warnings.
  target_compile_options(${name} PRIVATE ${SCYTHE_WARNINGS}
    --no-system-header-prefix=sycl/ --no-system-header-prefix=scythe/
    --no-system-header-prefix=dpct/ --no-system-header-prefix=syclcompat ${arg_FLAGS})
  target_include_directories(${name} SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/include")
  target_link_options(${name} PRIVATE ${arg_FLAGS})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  add_dependencies(${name} scythe-toolchain)
  set_property(SOURCE ${arg_SOURCES} APPEND PROPERTY OBJECT_DEPENDS "${SCYTHE_TOOLCHAIN_HEADER}")
endfunction()

# Puts a target in a folder of what scripts/pack.sh makes.
function(scythe_pack folder target)
  install(TARGETS ${target} DESTINATION ${folder} COMPONENT pack EXCLUDE_FROM_ALL)
endfunction()
