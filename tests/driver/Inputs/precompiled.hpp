#include <sycl/sycl.hpp>

namespace syclexp = sycl::ext::oneapi::experimental;

inline syclexp::device_global<int> total;
