scythe_add_subdirectories(unit lit device driver fuzz)
