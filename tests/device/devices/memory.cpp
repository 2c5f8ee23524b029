// Virtual memory, and hints about memory.
#include "runtime/checks.hpp"
#include "support.hpp"

namespace {

using namespace sycl::ext::oneapi::experimental;
using Mode = address_access_mode;
using testing::Each;

int first_at(sycl::queue &queue, const void *memory) {
  int value = 0;
  queue.memcpy(&value, memory, sizeof value).wait();
  return value;
}

DEVICE_TEST(VirtualMemory, ContentsBelongToThePhysicalMemory) {
  if (!device.has(sycl::aspect::ext_oneapi_virtual_mem))
    GTEST_SKIP() << "the device has no virtual memory";
  const sycl::context context = queue.get_context();
  const std::size_t granule = get_mem_granularity(context);
  const std::size_t per_granule = granule / sizeof(int);
  const std::uintptr_t start = reserve_virtual_mem(4 * granule, context);
  EXPECT_EQ(start % get_mem_granularity(device, context, granularity_mode::minimum), 0U);

  const physical_mem pair(queue, 2 * granule);
  EXPECT_EQ(pair.size(), 2 * granule);
  EXPECT_EQ(pair.get_device(), device);
  auto *values = static_cast<int *>(pair.map(start, 2 * granule, Mode::read_write));
  // The mapping keeps this one alive.
  physical_mem(queue, granule).map(start + 2 * granule, granule, Mode::read_write);
  queue.parallel_for(3 * per_granule, [=](std::size_t i) { values[i] = 10 + i / per_granule; });
  EXPECT_EQ(first_at(queue, values + 2 * per_granule), 12);
  EXPECT_EQ(sycl::get_pointer_type(values + 5, context), sycl::usm::alloc::device);

  const void *alias = pair.map(start + 3 * granule, granule, Mode::none, granule);
  EXPECT_EQ(get_access_mode(alias, granule, context), Mode::none);
  set_access_mode(values + per_granule, 3 * granule, Mode::read, context);
  EXPECT_EQ(get_access_mode(values, granule, context), Mode::read_write);
  EXPECT_EQ(get_access_mode(values, 2 * granule, context), Mode::read);
  unmap(values, 3 * granule, context);
  EXPECT_EQ(sycl::get_pointer_type(values, context), sycl::usm::alloc::unknown);
  EXPECT_EQ(first_at(queue, alias), 11);

  pair.map(start, granule, Mode::read);
  EXPECT_EQ(first_at(queue, values), 10);
  unmap(values, granule, context);
  unmap(alias, granule, context);
  free_virtual_mem(start, 4 * granule, context);
}

DEVICE_TEST(VirtualMemory, MisuseIsNamed) {
  if (!device.has(sycl::aspect::ext_oneapi_virtual_mem))
    GTEST_SKIP() << "the device has no virtual memory";
  const sycl::context context = queue.get_context();
  const std::size_t granule = get_mem_granularity(context);
  EXPECT_SYCL_ERROR(invalid, "granularity", physical_mem(queue, granule + 1));
  EXPECT_SYCL_ERROR(invalid, "granularity", reserve_virtual_mem(100, context));
  EXPECT_SYCL_ERROR(memory_allocation, "", physical_mem(queue, 1ULL << 50));
  EXPECT_SYCL_ERROR(memory_allocation, "", reserve_virtual_mem(1ULL << 62, context));

  const physical_mem memory(queue, 2 * granule);
  const std::uintptr_t start = reserve_virtual_mem(2 * granule, context);
  EXPECT_SYCL_ERROR(invalid, "offset", memory.map(start, 2 * granule, Mode::read, granule));
  EXPECT_SYCL_ERROR(invalid, "reserved", memory.map(start + granule, 2 * granule, Mode::read));
  const void *mapped = memory.map(start, 2 * granule, Mode::read);
  EXPECT_SYCL_ERROR(invalid, "still mapped", memory.map(start + granule, granule, Mode::read));
  EXPECT_SYCL_ERROR(invalid, "still mapped", free_virtual_mem(start, 2 * granule, context));
  EXPECT_SYCL_ERROR(invalid, "only part", unmap(mapped, granule, context));
  EXPECT_SYCL_ERROR(invalid, "another context", unmap(mapped, 2 * granule, sycl::context(device)));
  unmap(mapped, 2 * granule, context);
  EXPECT_SYCL_ERROR(invalid, "not all mapped", get_access_mode(mapped, granule, context));
  EXPECT_SYCL_ERROR(invalid, "reserve_virtual_mem", free_virtual_mem(start, granule, context));
  free_virtual_mem(start, 2 * granule, context);
}

DEVICE_TEST(MemoryHints, ChangeNoResult) {
  constexpr std::size_t count = 1 << 16;
  constexpr int read_mostly = 1 << 1;
  int *managed = shared<int>(count);
  int *remote = sycl::malloc_device<int>(count, queue);
  queue.mem_advise(managed, count * sizeof(int), read_mostly);
  queue.mem_advise(remote, count * sizeof(int), -1);

  // A copy may start in, or run into, the part that is prepared.
  for (const std::size_t first : {std::size_t{0}, count / 4}) {
    const int value = first + 3;
    std::vector<int> values(count, value);
    prepare_for_device_copy(&values[first], count / 2 * sizeof(int), queue);
    queue.copy(values.data(), remote, count);
    queue.copy(remote, managed, count);
    EXPECT_THAT(read(managed, count), Each(value));
    queue.fill(remote, 5, count);
    queue.copy(remote, values.data(), count).wait();
    release_from_device_copy(&values[first], queue);
    EXPECT_THAT(values, Each(5));
  }
  sycl::free(remote, queue);
}

} // namespace
