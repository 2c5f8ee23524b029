# Each folder is a subject, and its sources become the one program device-SUBJECT. A subject that
# needs more flags or libraries adds them to that target in a CMakeLists.txt of its own.
file(GLOB entries RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *)
foreach(subject IN LISTS entries)
  file(GLOB sources CONFIGURE_DEPENDS ${subject}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  scythe_add_program(device-${subject} SOURCES ${sources} FLAGS ${SCYTHE_TEST_FLAGS}
    LIBRARIES GTest::gmock GTest::gtest_main)
  target_include_directories(device-${subject} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  scythe_add_device_tests(device.${subject} device-${subject})
  scythe_add_subdirectories(${subject})
endforeach()
