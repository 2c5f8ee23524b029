cmake_minimum_required(VERSION 3.21)
project(Found CXX)
find_package(Scythe 0.1 REQUIRED)
find_package(Scythe REQUIRED)

add_library(kernels STATIC ../program/kernel.cpp)
add_sycl_to_target(TARGET kernels)
add_sycl_to_target(TARGET kernels SOURCES ../program/kernel.cpp OPTIONS -fsycl-targets=x86-64-v3)
target_compile_options(kernels PRIVATE -Wall -Werror $<$<CXX_COMPILER_ID:GNU>:-Wlogical-op>)

add_executable(program ../program/main.cpp)
target_link_libraries(program kernels)
