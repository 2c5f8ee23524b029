// Checks of `device_vector` that hold in both modes. Each file that includes it gets its own.
#pragma once

#include <dpct/dpl_utils.hpp>

#include "compat/current.hpp"

namespace {

using Ints = std::vector<int>;

auto on_device() { return oneapi::dpl::execution::make_device_policy(dpct::get_default_queue()); }

void check_vectors() {
  dpct::device_vector<int> values(3);
  EXPECT_EQ(Ints(values), Ints({0, 0, 0}));
  dpct::iota(on_device(), values.begin(), values.end(), 10, 5);

  dpct::device_vector<int> copy = values;
  values.push_back(values[0]);
  values.insert(values.begin() + 1, 2, 7);
  EXPECT_EQ(*values.erase(values.begin() + 2), 15);
  values.back() += 1;
  EXPECT_EQ(Ints(values), Ints({10, 7, 15, 20, 11}));
  EXPECT_EQ(Ints(copy), Ints({10, 15, 20}));

  copy = std::move(values);
  copy.resize(2);
  copy.shrink_to_fit();
  EXPECT_EQ(Ints(copy), Ints({10, 7}));
  EXPECT_EQ(copy.capacity(), 2U);
  EXPECT_THROW(copy.resize(SIZE_MAX), std::length_error);
}

} // namespace
