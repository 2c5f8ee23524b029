# Each example checks its own result, so each is also a test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM lesson)
  scythe_add_program(${lesson} SOURCES ${source} FLAGS ${SCYTHE_TEST_FLAGS})
  scythe_add_device_tests(example.${lesson} ${lesson})
endforeach()
