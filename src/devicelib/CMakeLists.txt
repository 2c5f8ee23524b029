add_custom_target(scythe-devicelib ALL)

# Compiles C++ for the host, as kernels are, into one file of bitcode beside scythe-lower.
function(scythe_add_device_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" OUTPUT "SOURCES;FLAGS")
  foreach(source IN LISTS arg_SOURCES)
    add_custom_command(OUTPUT ${source}.bc
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER}
        "${SCYTHE_CLANG}" -std=c++20 ${SCYTHE_WARNINGS} -O2 -fno-builtin -fno-math-errno
        -fno-exceptions -fno-stack-protector -fno-asynchronous-unwind-tables ${arg_FLAGS}
        -I "${PROJECT_SOURCE_DIR}/include" -I "${PROJECT_SOURCE_DIR}/src" -MD -MF ${source}.d
        -emit-llvm -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o ${source}.bc
      DEPENDS ${source}
      DEPFILE ${source}.d
      VERBATIM)
    list(APPEND parts ${source}.bc)
  endforeach()

  set(library "${SCYTHE_PRIVATE_DIR}/${arg_OUTPUT}")
  add_custom_command(OUTPUT "${library}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${SCYTHE_PRIVATE_DIR}"
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" ${parts} -o "${library}"
    DEPENDS ${parts}
    VERBATIM)
  add_custom_target(scythe-devicelib-${name} DEPENDS "${library}")
  add_dependencies(scythe-devicelib scythe-devicelib-${name})
endfunction()

add_subdirectory(images)
add_subdirectory(common)
add_subdirectory(cpu)
add_subdirectory(nvptx)
add_subdirectory(spirv)
