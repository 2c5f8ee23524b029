scythe_add_unit_test(runtime
  SOURCES device_filter.cpp fake_gpu.cpp with_fake_gpus.cpp
  LIBRARIES scythe-runtime-core scythe-backend-cpu)
target_include_directories(unit-runtime PRIVATE "${PROJECT_SOURCE_DIR}/tests")
