// Memory, where a device pointer is a USM pointer.
#include "transfers.hpp"

#include <syclcompat.hpp>

COMPAT_TEST(Memory, CopiesBoxes) { check_boxes(); }
COMPAT_TEST(Memory, Fills) { check_fills(); }
COMPAT_TEST(Memory, RefusesBadInput) { check_bad_input(); }
COMPAT_TEST(Memory, CopiesOnlyTheElementsOfAMatrix) { check_matrices(); }

COMPAT_TEST(Memory, SyclcompatCountsElements) {
  int *values = syclcompat::malloc<int>(4);
  std::vector host{1, 2, 3, 4};
  syclcompat::memcpy<int>(values, host.data(), 4);
  syclcompat::fill_async(values + 1, 9, 2);
  syclcompat::memset_async(values + 3, 0, sizeof(int));
  syclcompat::detail::matrix_mem_copy(host.data(), values, 1, 1, 1, 4);
  EXPECT_EQ(host, std::vector({1, 9, 9, 0}));

  syclcompat::enqueue_free({values}, {}).wait();
  EXPECT_EQ(sycl::get_pointer_type(values, queue.get_context()), sycl::usm::alloc::unknown);
  EXPECT_EQ(syclcompat::malloc<int>(SIZE_MAX / 2), nullptr);
}

COMPAT_TEST(Memory, CopiesBetweenDevices) {
  const Bytes host = counting(8);
  void *own = dpct::dpct_malloc(8);
  dpct::dpct_memcpy(own, host.data(), 8);
  for (unsigned id = 0; id < dpct::device_count(); ++id) {
    sycl::queue &other = dpct::get_device(id).in_order_queue();
    void *theirs = dpct::dpct_malloc(8, other);
    dpct::dpct_memcpy(theirs, id, own, dpct::get_current_device_id(), 8);
    EXPECT_EQ(fetch(theirs, 8), host) << "on device " << id;
    dpct::dpct_free(theirs, other);
  }
  dpct::dpct_free(own);
}

COMPAT_TEST(Memory, PointersHaveAttributes) {
  char *memory = static_cast<char *>(dpct::dpct_malloc(8));
  dpct::pointer_attributes found;
  found.init(memory + 3);
  EXPECT_EQ(found.get_memory_type(), sycl::usm::alloc::device);
  EXPECT_EQ(found.get_device_pointer(), memory + 3);
  EXPECT_EQ(found.get_host_pointer(), nullptr);
  EXPECT_EQ(found.get_device_id(), dpct::get_current_device_id());
  found.init(&found);
  EXPECT_EQ(found.get_memory_type(), sycl::usm::alloc::unknown);
  EXPECT_EQ(found.get_device_pointer(), nullptr);
  dpct::dpct_free(memory);

  auto wanted = dpct::pointer_attributes::type::is_managed;
  unsigned is_managed = 0;
  void *result = &is_managed;
  dpct::pointer_attributes::get(1, &wanted, &result, shared<char>());
  EXPECT_EQ(is_managed, 1U);
}

namespace {
dpct::constant_memory<int, 2> table(sycl::range<2>(2, 3), {{1, 2}, {4, 5, 6}});
dpct::global_memory<int, 3> zeros(2, 2, 2);
syclcompat::global_memory<int, 0> scalar(100);
} // namespace

COMPAT_TEST(Variables, StartWithTheirValuesOrZeros) {
  dpct::shared_memory<int, 1> sums(6);
  queue.submit([&](sycl::handler &commands) {
    const dpct::accessor<int, dpct::constant, 2> rows = table.get_access(commands);
    const auto cube = zeros.get_access(commands);
    commands.parallel_for(6, [=, out = sums.get_ptr(), base = scalar.get_ptr()](std::size_t i) {
      out[i] += *base + rows[i / 3][i % 3] + cube[1][i % 2][1];
    });
  });
  EXPECT_EQ(read(&sums[0], 6), std::vector({101, 102, 100, 104, 105, 106}));
  EXPECT_EQ(table.get_size(), 6 * sizeof(int));
  EXPECT_REFUSED((dpct::global_memory<int, 1>(sycl::range<1>(1), {1, 2})), "2 initial values");
}
