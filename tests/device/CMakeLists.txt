# Some of its kernels are past a limit on purpose.
set(faults_flags -Wno-scythe-fallback)

# Each folder is a subject, and its sources become the one program device-SUBJECT.
file(GLOB entries RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *)
foreach(subject IN LISTS entries)
  file(GLOB sources CONFIGURE_DEPENDS ${subject}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  scythe_add_program(device-${subject} SOURCES ${sources} FLAGS ${SCYTHE_TEST_FLAGS} ${${subject}_flags}
    LIBRARIES GTest::gmock GTest::gtest_main)
  target_include_directories(device-${subject} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  scythe_add_device_tests(device.${subject} device-${subject})
  foreach(way IN ITEMS opencl level_zero level_zero_twice)
    scythe_add_test_on(${way} device.${subject} device-${subject})
  endforeach()
endforeach()

# PoCL would build every kernel a second time, so this way has only one subject.
scythe_add_test_on(level_zero_spirv device.language device-language)

target_include_directories(device-vulkan PRIVATE "${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(device-vulkan PRIVATE Vulkan::Vulkan)
