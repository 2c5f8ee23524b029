# Knows nothing of Scythe: scythe++ is its compiler.
cmake_minimum_required(VERSION 3.28)
project(Modules CXX)
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-fsycl -fsycl-targets=x86-64-v3)

add_executable(program main.cpp)
target_sources(program PRIVATE FILE_SET CXX_MODULES FILES squares.cppm)
