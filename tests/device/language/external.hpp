#pragma once

#include <sycl/sycl.hpp>

SYCL_EXTERNAL int sum_over_sub_group(sycl::sub_group group, int value);

struct Polynomial {
  SYCL_EXTERNAL explicit Polynomial(int constant);
  SYCL_EXTERNAL int operator()(int x) const;
  int constant;
};
