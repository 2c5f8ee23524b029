#include "kernel.hpp"

#include <scythe/kernel_library.hpp>

SCYTHE_KERNEL_LIBRARY(Arrays, SCYTHE_ARRAY(steps), SCYTHE_KERNEL(advance, group_size));
