#include "external.hpp"

constexpr int coefficients[] = {3, 0, 2};

int sum_over_sub_group(sycl::sub_group group, int value) {
  return sycl::reduce_over_group(group, value, sycl::plus<>());
}

Polynomial::Polynomial(int constant) : constant(constant) {}

int Polynomial::operator()(int x) const {
  int sum = 0;
  for (const int coefficient : coefficients)
    sum = (sum + coefficient) * x;
  return sum + constant;
}
