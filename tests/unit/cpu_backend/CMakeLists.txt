scythe_add_unit_test(cpu-backend
  SOURCES machine.cpp memory.cpp partitions.cpp path_choice.cpp reference_path.cpp stream.cpp
  LIBRARIES scythe-backend-cpu)
