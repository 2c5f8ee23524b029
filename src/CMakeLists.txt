scythe_add_subdirectories(compiler devicelib backends runtime tools driver)
