// A path under which DPC++ has this.
#pragma once

#include <sycl/backend.hpp>
