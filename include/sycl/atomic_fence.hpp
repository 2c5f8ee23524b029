// A path under which DPC++ has this.
#pragma once

#include <sycl/memory_model.hpp>
