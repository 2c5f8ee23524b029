# What every back end needs whose device has memory of its own.
add_library(scythe-backend-common STATIC device_globals.cpp range_shape.cpp)
target_link_libraries(scythe-backend-common PUBLIC scythe-settings ${CMAKE_DL_LIBS})
set_target_properties(scythe-backend-common PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
