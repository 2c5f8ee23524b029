scythe_add_subdirectories(cpu cuda)
