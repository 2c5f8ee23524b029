scythe_add_subdirectories(kernel_ir frontend common cpu nvptx lower link)
