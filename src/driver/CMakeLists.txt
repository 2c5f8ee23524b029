add_executable(scythe-driver
  command.cpp flags.cpp kernel_file.cpp linker.cpp main.cpp module_scanner.cpp request.cpp
  response_files.cpp targets.cpp)
set_target_properties(scythe-driver PROPERTIES OUTPUT_NAME "scythe++")
target_compile_definitions(scythe-driver PRIVATE
  SCYTHE_CLANG="${SCYTHE_CLANG}" SCYTHE_VERSION="${PROJECT_VERSION}")
target_include_directories(scythe-driver SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

# Small static libraries, because loading LLVM's shared one would slow every compilation.
list(TRANSFORM LLVM_LIBRARY_DIRS PREPEND -L OUTPUT_VARIABLE search_flags)
target_link_libraries(scythe-driver PRIVATE scythe-settings
  ${search_flags} -lclangOptions -lLLVMOption -lLLVMSupport -lLLVMDemangle)
target_link_options(scythe-driver PRIVATE LINKER:--gc-sections)

# See module_scanner.hpp.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
file(CREATE_LINK scythe++ "${PROJECT_BINARY_DIR}/bin/${SCYTHE_SCANNER_NAME}" SYMBOLIC)

file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)

# Everything that a SYCL program needs, and the header that holds the hash of its compiling parts.
add_custom_target(scythe-toolchain ALL
  COMMAND "${CMAKE_COMMAND}" "-DHEADER=${SCYTHE_TOOLCHAIN_HEADER}"
          -P "${PROJECT_SOURCE_DIR}/cmake/HashToolchain.cmake"
  BYPRODUCTS "${SCYTHE_TOOLCHAIN_HEADER}"
  COMMENT "Hashing the toolchain"
  VERBATIM)
add_dependencies(scythe-toolchain
  scythe-driver scythe-plugin scythe-lower scythe-ld scythe-devicelib scythe-runtime)
