// A path under which DPC++ has this.
#pragma once

#include <sycl/ext/oneapi/device_global.hpp>
