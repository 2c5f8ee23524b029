# compare.py builds the peers' programs from the same sources.
add_library(scythe-bench-main OBJECT main.cpp)
add_library(scythe-bench-problems OBJECT problems.cpp texture_problems.cpp)
foreach(target IN ITEMS scythe-bench-main scythe-bench-problems)
  target_link_libraries(${target} PRIVATE scythe-settings)
endforeach()

function(scythe_add_bench name)
  scythe_add_program(${name} SOURCES sycl.cpp sycl_textures.cpp sycl_warps.cpp
    FLAGS -O3 -Werror=scythe-fallback ${ARGN} LIBRARIES scythe-bench-main scythe-bench-problems)
endfunction()
scythe_add_bench(scythe-bench)
scythe_add_bench(scythe-bench-fast -fp-model=fast)
set_target_properties(scythe-bench-fast PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)

add_executable(scythe-bench-memory bare_loops.cpp)
target_compile_options(scythe-bench-memory PRIVATE -mavx2 -mfma -fno-builtin)
target_link_libraries(scythe-bench-memory PRIVATE scythe-settings scythe-bench-main)
set_target_properties(scythe-bench-memory PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

scythe_add_program(scythe-bench-growth SOURCES growth.cpp)
scythe_add_program(scythe-bench-one-kernel SOURCES kernels.cpp)

scythe_add_program(scythe-bench-layer SOURCES layer/main.cpp)
scythe_add_program(scythe-bench-layer-kernels KERNEL_LIBRARY SOURCES layer/library.cpp)
add_dependencies(scythe-bench-layer scythe-bench-layer-kernels)

scythe_pack(bench scythe-bench)
foreach(suffix IN ITEMS fast memory growth one-kernel layer layer-kernels)
  scythe_pack(bench scythe-bench-${suffix})
endforeach()
install(DIRECTORY ./ DESTINATION bench USE_SOURCE_PERMISSIONS COMPONENT pack EXCLUDE_FROM_ALL
  PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)

if(SCYTHE_BUILD_TESTS)
  add_test(NAME bench.results COMMAND scythe-bench --check)
  add_test(NAME bench.growth COMMAND scythe-bench-growth --check)
  add_test(NAME bench.layer COMMAND scythe-bench-layer --check)
  add_test(NAME bench.scripts
    COMMAND "${PROJECT_SOURCE_DIR}/tests/bench/test_scripts.py" "${PROJECT_BINARY_DIR}")
endif()
