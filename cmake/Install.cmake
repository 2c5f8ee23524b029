# An installation has the layout of a build, and can be moved. The component `runtime` is what
# compiled programs need, and `compiler` is the rest.

include(CMakePackageConfigHelpers)

set(build "${PROJECT_BINARY_DIR}")
set(package lib/cmake/Scythe)
foreach(file IN ITEMS package/ScytheConfig.cmake package/ScytheTargets.cmake
                      package/IntelSYCLConfig.cmake replace_compiler.sh)
  cmake_path(GET file FILENAME name)
  configure_file(cmake/${file} ${package}/${name} COPYONLY)
endforeach()
write_basic_package_version_file("${build}/${package}/ScytheConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion)
configure_file(cmake/package/scythe.pc.in lib/pkgconfig/scythe.pc @ONLY)

# Fills a folder with links, for build systems that insist on another compiler's names.
function(scythe_make_compat_bin folder way_to_prefix)
  file(MAKE_DIRECTORY "${folder}")
  foreach(name IN ITEMS icpx dpcpp clang++)
    file(CREATE_LINK ${way_to_prefix}/bin/scythe++ "${folder}/${name}" SYMBOLIC)
  endforeach()
  file(CREATE_LINK ${way_to_prefix}/bin/scythe-ls "${folder}/sycl-ls" SYMBOLIC)
  file(CREATE_LINK ${way_to_prefix}/${package}/IntelSYCLConfig.cmake
    "${folder}/IntelSYCLConfig.cmake" SYMBOLIC)
endfunction()
scythe_make_compat_bin("${build}/compat-bin" ..)

set(runtime_libraries scythe-runtime libscythe_self_test)
if(TARGET scythe-ze-driver)
  list(APPEND runtime_libraries scythe-ze-driver)
endif()
set_target_properties(scythe-ls PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS scythe-ls DESTINATION bin COMPONENT runtime)
install(TARGETS ${runtime_libraries}
  LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_COMPONENT compiler)
install(FILES LICENSE DESTINATION share/doc/scythe-runtime RENAME copyright COMPONENT runtime)

install(TARGETS scythe-driver DESTINATION bin COMPONENT compiler)
install(FILES "${build}/bin/${SCYTHE_SCANNER_NAME}" DESTINATION bin COMPONENT compiler)
install(FILES "${build}/lib/libsycl.so" DESTINATION lib COMPONENT compiler)
install(DIRECTORY "${SCYTHE_PRIVATE_DIR}" "${build}/lib/cmake" "${build}/lib/pkgconfig"
  DESTINATION lib USE_SOURCE_PERMISSIONS COMPONENT compiler)
install(FILES cmake/package/clangd.yaml DESTINATION share/scythe COMPONENT compiler)
install(DIRECTORY include DESTINATION . COMPONENT compiler)
install(DIRECTORY docs examples DESTINATION share/doc/scythe COMPONENT compiler)
install(FILES README.md LICENSE DESTINATION share/doc/scythe COMPONENT compiler)
install(DIRECTORY "${build}/compat-bin" DESTINATION . COMPONENT compat-bin)

# What scripts/pack.sh takes, beside the programs that add themselves with scythe_pack.
scythe_pack(bin scythe-ls)
foreach(library IN LISTS runtime_libraries)
  scythe_pack(lib ${library})
endforeach()
install(PROGRAMS tests/run_on.sh DESTINATION . COMPONENT pack EXCLUDE_FROM_ALL)
install(PROGRAMS tests/run_pack.sh DESTINATION . RENAME run.sh COMPONENT pack EXCLUDE_FROM_ALL)
