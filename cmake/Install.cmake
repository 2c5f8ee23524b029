# An installation has the layout of a build, and can be moved.
set_target_properties(scythe-ls PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS scythe-driver scythe-ls scythe-runtime libscythe_self_test scythe-ze-driver
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(FILES "${PROJECT_BINARY_DIR}/lib/libsycl.so" DESTINATION lib)
install(DIRECTORY "${SCYTHE_PRIVATE_DIR}" DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY include "${PROJECT_BINARY_DIR}/compat-bin" DESTINATION .)

# What scripts/pack.sh takes, beside the programs that add themselves with scythe_pack.
scythe_pack(bin scythe-ls)
scythe_pack(lib scythe-runtime)
scythe_pack(lib libscythe_self_test)
scythe_pack(lib scythe-ze-driver)
install(PROGRAMS tests/run_on.sh DESTINATION . COMPONENT pack EXCLUDE_FROM_ALL)
install(PROGRAMS tests/run_pack.sh DESTINATION . RENAME run.sh COMPONENT pack EXCLUDE_FROM_ALL)
