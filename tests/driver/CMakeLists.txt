scythe_add_lit_test(driver driver)
