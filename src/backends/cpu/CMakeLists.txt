# The static library spares programs a dependency, but conda-forge has only the shared one.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost QUIET CONFIG COMPONENTS context)
if(NOT TARGET Boost::context OR NOT Boost_FOUND)
  unset(Boost_USE_STATIC_LIBS)
  find_package(Boost REQUIRED CONFIG COMPONENTS context)
endif()
find_package(Threads REQUIRED)

add_library(scythe-backend-cpu OBJECT
  command_list.cpp
  device.cpp
  kernel.cpp
  kernel_run.cpp
  machine.cpp
  memory.cpp
  ranks.cpp
  settings.cpp
  stream.cpp
  topology.cpp
  transfers.cpp
  virtual_memory.cpp
  reference/atomics.cpp
  reference/attendance.cpp
  reference/collectives.cpp
  reference/maths.cpp
  reference/queries.cpp
  reference/shelf.cpp
  reference/work_group.cpp
  root/phases.cpp
  root/tuned_strand.cpp
  threads/chunks.cpp
  threads/fiber.cpp
  threads/pool.cpp
  threads/signal.cpp
  threads/workspace.cpp)
set_target_properties(scythe-backend-cpu PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(scythe-backend-cpu PRIVATE SCYTHE_VERSION="${PROJECT_VERSION}")
target_link_libraries(scythe-backend-cpu PUBLIC scythe-settings Boost::context Threads::Threads)
# Workers live until the process ends, so their code must never be unloaded.
target_link_options(scythe-backend-cpu INTERFACE
  LINKER:-z,nodelete LINKER:--exclude-libs,libboost_context.a)
