cmake_minimum_required(VERSION 3.25)
project(Fetched CXX)

include(FetchContent)
FetchContent_Declare(Scythe GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(Scythe)

add_executable(program ../program/kernel.cpp ../program/main.cpp)
add_sycl_to_target(TARGET program)
install(IMPORTED_RUNTIME_ARTIFACTS Scythe::sycl)
