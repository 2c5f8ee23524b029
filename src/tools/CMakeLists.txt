add_executable(scythe-ls scythe_ls.cpp)
target_link_libraries(scythe-ls PRIVATE scythe-settings scythe-runtime)
add_dependencies(scythe-ls libscythe_self_test)
