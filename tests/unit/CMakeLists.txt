# scythe_add_unit_test(NAME SOURCES file... [LIBRARIES library...])
# Makes the program unit-NAME, a GoogleTest suite on internals that plain Clang builds.
function(scythe_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(unit-${name} ${arg_SOURCES})
  set_target_properties(unit-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/unit")
  target_link_libraries(unit-${name} PRIVATE
    scythe-settings GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  add_test(NAME unit.${name} COMMAND unit-${name})
  set_tests_properties(unit.${name} PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB listings CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(listing IN LISTS listings)
  cmake_path(GET listing PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
