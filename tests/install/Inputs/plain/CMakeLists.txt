# Knows nothing of Scythe: scythe++ is its compiler.
cmake_minimum_required(VERSION 3.21)
project(Plain CXX)

add_executable(program ../program/kernel.cpp ../program/main.cpp)
target_compile_options(program PRIVATE -fsycl -Werror=scythe-fallback -fp-model=precise
  -fsycl-targets=nvptx64-nvidia-cuda "SHELL:-Xsycl-target-backend --cuda-gpu-arch=sm_80")
