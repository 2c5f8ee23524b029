# `cpack` in the build folder makes two packages for /usr: scythe-runtime and scythe.

# /usr/compat-bin would be out of place.
scythe_make_compat_bin("${PROJECT_BINARY_DIR}/debian/compat-bin" ../../..)
install(DIRECTORY "${PROJECT_BINARY_DIR}/debian/compat-bin" DESTINATION libexec/scythe
  COMPONENT debian EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Scythe's developers")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL runtime compiler debian)
set(CPACK_COMPONENT_COMPILER_GROUP tools)
set(CPACK_COMPONENT_DEBIAN_GROUP tools)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME scythe-runtime)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "What programs built by Scythe need to run, and scythe-ls.")
# Drivers and their loaders are opened at run time, if they are there.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS "libcuda1, libze1, ocl-icd-libopencl1")

set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME scythe)
set(CPACK_DEBIAN_TOOLS_DESCRIPTION "scythe++, the headers, and packages for CMake and pkg-config.")
# libclc has the maths of NVIDIA kernels. dpkg-shlibdeps adds the libraries, but misses LLVM's in
# some runs, because a link to it belongs to another package.
string(JOIN ", " CPACK_DEBIAN_TOOLS_PACKAGE_DEPENDS "scythe-runtime (= ${PROJECT_VERSION})"
  "clang-22 (>= 1:${LLVM_PACKAGE_VERSION})" libclc-22 libllvm22)
# For C++20 modules, sanitisers and OpenMP.
set(CPACK_DEBIAN_TOOLS_PACKAGE_RECOMMENDS "clang-tools-22, libclang-rt-22-dev, libomp-22-dev")

include(CPack)
