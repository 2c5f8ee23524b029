# compare.py builds the peers' programs from the same sources.
scythe_add_program(scythe-bench SOURCES main.cpp problems.cpp sycl.cpp sycl_textures.cpp
  sycl_warps.cpp texture_problems.cpp FLAGS -O3 -Werror=scythe-fallback)

scythe_add_program(scythe-bench-layer SOURCES layer/main.cpp)
scythe_add_program(scythe-bench-layer-kernels KERNEL_LIBRARY SOURCES layer/library.cpp)
add_dependencies(scythe-bench-layer scythe-bench-layer-kernels)

foreach(target IN ITEMS scythe-bench scythe-bench-layer scythe-bench-layer-kernels)
  scythe_pack(bench ${target})
endforeach()
install(DIRECTORY ./ DESTINATION bench USE_SOURCE_PERMISSIONS COMPONENT pack EXCLUDE_FROM_ALL
  PATTERN CMakeLists.txt EXCLUDE)

if(SCYTHE_BUILD_TESTS)
  add_test(NAME bench.results COMMAND scythe-bench --check)
  add_test(NAME bench.layer COMMAND scythe-bench-layer --check)
endif()
