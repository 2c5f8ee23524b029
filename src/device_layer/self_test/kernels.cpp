// The self-test's kernel library.
#include "values.hpp"

#include <scythe/kernel_library.hpp>

namespace {

using scythe::layer::self_test_group_size;

struct Arrays {
  const std::uint32_t *inputs;
};

/// Each work-item adds the value of its opposite in the group, which it gets through local memory.
void exchange(sycl::nd_item<1> item, const Arrays &arrays, std::uint32_t *sums,
              std::uint32_t salt) {
  auto &values =
      *sycl::ext::oneapi::group_local_memory_for_overwrite<std::uint32_t[self_test_group_size]>(
          item.get_group());
  const std::size_t index = item.get_global_id(0);
  const std::size_t place = item.get_local_id(0);
  values[place] = scythe::layer::self_test_value(arrays.inputs[index], salt);
  sycl::group_barrier(item.get_group());
  sums[index] += values[self_test_group_size - 1 - place];
}

} // namespace

SCYTHE_KERNEL_LIBRARY(Arrays, SCYTHE_ARRAY(inputs),
                      SCYTHE_FIXED_KERNEL(exchange, self_test_group_size));
