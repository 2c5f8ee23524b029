find_package(Boost REQUIRED CONFIG COMPONENTS context)

# scythe_add_instrumented(NAME SANITISERS TARGET...)
#
# Makes an object library of the targets' sources, built again with -fsanitize=SANITISERS. Without
# optimisation and with the usual headers precompiled, that takes a fraction of the first build.
function(scythe_add_instrumented name sanitisers)
  add_library(${name} OBJECT)
  foreach(target IN LISTS ARGN)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
      target_sources(${name} PRIVATE "${source}")
    endforeach()
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  endforeach()
  target_link_libraries(${name} PUBLIC scythe-settings Boost::context ${CMAKE_DL_LIBS})
  target_compile_options(${name} PRIVATE -O0 PUBLIC -fsanitize=${sanitisers} -gline-tables-only)
  target_precompile_headers(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/precompiled.hpp")
  # Or clang-tidy would check each source once more.
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Fibers are left without returning, which would overflow ThreadSanitizer's copy of the call stack.
set_source_files_properties("${PROJECT_SOURCE_DIR}/src/backends/cpu/threads/fiber.cpp" PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=thread SKIP_PRECOMPILE_HEADERS ON)

# SANITISER/libscythe.so.1 has only the CPU. Preloaded, it takes the place of the usual runtime.
foreach(sanitiser IN ITEMS address thread)
  scythe_add_instrumented(${sanitiser}-core ${sanitiser} scythe-runtime-core)
  scythe_add_instrumented(${sanitiser}-cpu ${sanitiser} scythe-backend-cpu)
  add_library(${sanitiser}-runtime SHARED "${PROJECT_SOURCE_DIR}/src/runtime/backend_table.cpp")
  target_compile_definitions(${sanitiser}-runtime PRIVATE SCYTHE_BACKEND_CPU)
  target_link_libraries(${sanitiser}-runtime PRIVATE ${sanitiser}-core ${sanitiser}-cpu scythe-sampler)
  target_link_options(${sanitiser}-runtime PRIVATE
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/runtime/exports.map")
  set_target_properties(${sanitiser}-runtime PROPERTIES
    OUTPUT_NAME scythe SOVERSION 1 EXPORT_COMPILE_COMMANDS OFF
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${sanitiser}")
endforeach()

function(add_preloaded_test name way libraries program)
  add_test(NAME ${name}.${way} COMMAND "${PROJECT_SOURCE_DIR}/tests/run_on.sh" ${way}
    env "LD_PRELOAD=${libraries}" $<TARGET_FILE:${program}>)
  set_tests_properties(${name}.${way} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

scythe_add_program(stress-threads SOURCES threads.cpp
  FLAGS -fsycl-targets=x86-64-v3 -O0 -gline-tables-only -fsanitize=thread)
foreach(way IN ITEMS reference x86-64-v3)
  add_preloaded_test(thread.stress ${way} $<TARGET_FILE:thread-runtime> stress-threads)
endforeach()

# The runtime's tests run under AddressSanitizer without being compiled again: the device tests
# preload it, and the unit tests' objects are linked with the instrumented ones.
execute_process(COMMAND "${SCYTHE_CLANG}" -print-file-name=libclang_rt.asan-x86_64.so
  OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
foreach(subject IN ITEMS images launch runtime)
  add_preloaded_test(address.${subject} reference "${asan}:$<TARGET_FILE:address-runtime>"
    device-${subject})
  # Some ask for more memory than there is, and one only shows that a long backlog is quick.
  set_tests_properties(address.${subject}.reference PROPERTIES
    ENVIRONMENT "ASAN_OPTIONS=allocator_may_return_null=1;GTEST_FILTER=-*HundredThousandCommands")
endforeach()

add_executable(address-unit $<TARGET_OBJECTS:unit-runtime>)
set_target_properties(address-unit PROPERTIES
  LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(address-unit PRIVATE
  address-core address-cpu scythe-sampler GTest::gmock GTest::gtest_main)
target_link_options(address-unit PRIVATE -fsanitize=address)
add_test(NAME address.unit COMMAND address-unit)
set_tests_properties(address.unit PROPERTIES ENVIRONMENT ASAN_OPTIONS=allocator_may_return_null=1)

scythe_add_program(stress-endurance SOURCES endurance.cpp FLAGS ${SCYTHE_TEST_FLAGS})
scythe_add_test_on(x86-64-v3 stress.endurance stress-endurance 200000)
