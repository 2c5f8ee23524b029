// The kernel library. This list is all that the host program sees of it.
//
//   scythe++ -shared -fPIC library.cpp -o path_tracer_kernels.so

#include "camera.hpp"
#include "film.hpp"
#include "queues.hpp"
#include "shading.hpp"
#include "traversal.hpp"

#include <scythe/kernel_library.hpp>

using namespace tracer;

SCYTHE_KERNEL_LIBRARY(Arrays,
                      // The scene
                      SCYTHE_ARRAY(nodes), SCYTHE_ARRAY(triangles), SCYTHE_ARRAY(faces),
                      SCYTHE_ARRAY(materials), SCYTHE_ARRAY(lights),
                      // The wavefront
                      SCYTHE_ARRAY(paths), SCYTHE_ARRAY(shadow_rays), SCYTHE_ARRAY(queue),
                      SCYTHE_ARRAY(sorted_queue), SCYTHE_ARRAY(next_steps),
                      SCYTHE_ARRAY(shadow_queue), SCYTHE_ARRAY(film),
                      // The kernels, in the order in which they run
                      SCYTHE_KERNEL(start_paths, 256), SCYTHE_KERNEL(find_hits, 64),
                      SCYTHE_FIXED_KERNEL(sort_paths, queue_group_size), SCYTHE_KERNEL(shade, 128),
                      SCYTHE_FIXED_KERNEL(compact_paths, queue_group_size),
                      SCYTHE_KERNEL(test_shadows, 64), SCYTHE_KERNEL(expose, 64),
                      SCYTHE_KERNEL(develop, 256));
