#include <sycl/external.hpp>

SYCL_EXTERNAL int answer() { return 42; }
