# The part of the C library that needs nothing of a target. The plugin links it into kernel IR, so
# it is compiled like kernel IR: for the host, and unoptimised.
set(flags -std=c++20 -O2 -Xclang -disable-llvm-passes -fno-builtin -fno-exceptions -fno-math-errno
  ${SCYTHE_WARNINGS} -Wno-return-type-c-linkage)

foreach(part complex numbers strings)
  add_custom_command(OUTPUT ${part}.bc
    COMMAND "${SCYTHE_CLANG}" ${flags} -emit-llvm -c "${CMAKE_CURRENT_SOURCE_DIR}/${part}.cpp"
            -o ${part}.bc
    DEPENDS ${part}.cpp
    VERBATIM)
  list(APPEND parts "${CMAKE_CURRENT_BINARY_DIR}/${part}.bc")
endforeach()

add_custom_command(OUTPUT "${SCYTHE_PRIVATE_DIR}/devicelib.bc"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${SCYTHE_PRIVATE_DIR}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" ${parts} -o "${SCYTHE_PRIVATE_DIR}/devicelib.bc"
  DEPENDS ${parts}
  VERBATIM)
add_custom_target(scythe-devicelib-common DEPENDS "${SCYTHE_PRIVATE_DIR}/devicelib.bc")
