# What the NVIDIA lowering links into kernels. Like them it is host bitcode, not yet optimised.
set(library "${SCYTHE_PRIVATE_DIR}/nvptx.bc")
set(parts)
foreach(name error maths reduce)
  add_custom_command(OUTPUT ${name}.bc
    COMMAND "${SCYTHE_CLANG}" -std=c++20 ${SCYTHE_WARNINGS} -O2 -Xclang -disable-llvm-passes
      -fconvergent-functions -fno-builtin -fno-math-errno -fno-exceptions -fno-stack-protector
      -fno-asynchronous-unwind-tables -I "${PROJECT_SOURCE_DIR}/include"
      -I "${PROJECT_SOURCE_DIR}/src" -MD -MF ${name}.d -emit-llvm
      -c "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp" -o ${name}.bc
    DEPENDS ${name}.cpp
    DEPFILE ${name}.d
    VERBATIM)
  list(APPEND parts ${name}.bc)
endforeach()

add_custom_command(OUTPUT "${library}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${SCYTHE_PRIVATE_DIR}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" ${parts} -o "${library}"
  DEPENDS ${parts}
  VERBATIM)
add_custom_target(scythe-devicelib-nvptx ALL DEPENDS "${library}")
