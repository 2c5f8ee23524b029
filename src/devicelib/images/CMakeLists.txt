# Kernels link the software sampler from the common library.
set(sources cube.cpp exact_filter.cpp formats.cpp gradients.cpp sample.cpp texels.cpp)
list(TRANSFORM sources PREPEND ../images/ OUTPUT_VARIABLE sampler_sources)
set(sampler_sources ${sampler_sources} PARENT_SCOPE)

# The runtime's copy serves the reference path and host accessors.
add_library(scythe-sampler OBJECT ${sources} host.cpp)
target_link_libraries(scythe-sampler PUBLIC scythe-settings)
set_target_properties(scythe-sampler PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
