cmake_minimum_required(VERSION 3.21)
project(ForDpcpp CXX)
find_package(IntelSYCL REQUIRED)

add_executable(program ../program/kernel.cpp ../program/main.cpp)
target_compile_options(program PRIVATE -fsycl -fsycl-targets=spir64_x86_64)
target_link_libraries(program PRIVATE IntelSYCL::SYCL_CXX)
