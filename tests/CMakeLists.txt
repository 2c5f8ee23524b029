find_package(GTest REQUIRED CONFIG)
find_package(Vulkan REQUIRED)
find_program(SCYTHE_LIT NAMES lit HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)

# Makes a CTest test of a folder of lit tests. To run some by hand: lit build/tests/FOLDER/FILE
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
function(scythe_add_lit_test name folder)
  add_test(NAME ${name} COMMAND "${SCYTHE_LIT}" --verbose "${PROJECT_BINARY_DIR}/tests/${folder}")
endfunction()

# Makes the CTest test NAME.WAY, which is skipped if this machine cannot run a program in that way.
function(scythe_add_test_on way name program)
  add_test(NAME ${name}.${way}
    COMMAND "${PROJECT_SOURCE_DIR}/tests/run_on.sh" ${way} $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(${name}.${way} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
    ENVIRONMENT "SCYTHE_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

# Makes one for each way in which a SYCL program can run. tests/run_on.sh describes them.
function(scythe_add_device_tests name program)
  foreach(way IN ITEMS reference x86-64-v3 x86-64-v4 gpu)
    scythe_add_test_on(${way} ${name} ${program} ${ARGN})
  endforeach()
  scythe_pack(tests ${program})
endfunction()

add_subdirectory(unit)
add_subdirectory(lit)
add_subdirectory(device)
add_subdirectory(onedpl)
add_subdirectory(opencl)
add_subdirectory(device_layer)
add_subdirectory(driver)
add_subdirectory(install)
add_subdirectory(level_zero)
add_subdirectory(path_tracer)
add_subdirectory(trace)
add_subdirectory(fuzz)
add_subdirectory(stress)
