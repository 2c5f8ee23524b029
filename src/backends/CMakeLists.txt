add_subdirectory(common)
add_subdirectory(spirv)
add_subdirectory(cpu)
add_subdirectory(cuda)
