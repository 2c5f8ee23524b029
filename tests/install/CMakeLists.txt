# Uses Scythe as its users do, outside the checkout. To run one: ctest -R install.NAME
foreach(subject IN ITEMS by_hand cmake modules tools fetched)
  add_test(NAME install.${subject} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py")
  set_tests_properties(install.${subject} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800
    ENVIRONMENT "SCYTHE_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
endforeach()
