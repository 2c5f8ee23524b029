// Unified shared memory and device globals.
#include "checks.hpp"
#include "support.hpp"

namespace {

using scythe::test::Gate;
using sycl::usm::alloc;
using testing::Each;
using testing::ElementsAre;
namespace experimental = sycl::ext::oneapi::experimental;

DEVICE_TEST(Usm, CopiesAndFillsReachEveryKind) {
  for (const alloc kind : {alloc::host, alloc::device, alloc::shared}) {
    using Odd = std::array<char, 3>;
    auto *memory = sycl::malloc<Odd>(3, queue, kind);
    const Odd first{1, 2, 3};
    std::vector<Odd> result(3);
    queue.fill(memory, Odd{7, 8, 9}, 3);
    queue.memset(memory + 1, 5, sizeof(Odd));
    queue.copy(&first, memory, 1);
    queue.prefetch(memory, sizeof(Odd));
    queue.mem_advise(memory, sizeof(Odd), 0);
    queue.memcpy(result.data(), memory, 3 * sizeof(Odd)).wait();
    EXPECT_THAT(result, ElementsAre(first, Odd{5, 5, 5}, Odd{7, 8, 9}));
    sycl::free(memory, queue);
  }
}

DEVICE_TEST(Usm, QueriesClassifyInteriorPointers) {
  const sycl::context context = queue.get_context();
  char *memory = sycl::aligned_alloc_device<char>(4096, 100, device, context);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(memory) % 4096, 0U);
  EXPECT_EQ(get_pointer_type(memory + 99, context), alloc::device);
  EXPECT_EQ(get_pointer_type(memory + 100, context), alloc::unknown);
  EXPECT_EQ(get_pointer_type(memory, sycl::context(device)), alloc::unknown);
  EXPECT_EQ(get_pointer_device(memory + 50, context), device);
  sycl::free(memory, context);
  EXPECT_SYCL_ERROR(invalid, "not in any USM allocation", get_pointer_device(memory, context));

  void *host = sycl::malloc_host(8, context);
  EXPECT_EQ(get_pointer_type(host, context), alloc::host);
  sycl::free(host, context);
}

DEVICE_TEST(Usm, ThousandsOfSmallAllocationsKeepTheirContents) {
  constexpr int count = 3000;
  const auto length = [](int index) { return 1 + index * 37 % 300; };
  int **arrays = sycl::malloc_shared<int *>(count, queue);
  int *sums = sycl::malloc_shared<int>(count, queue);
  const auto make = [&](int index) {
    arrays[index] =
        sycl::malloc<int>(length(index), queue, index % 2 ? alloc::host : alloc::device);
    queue.fill(arrays[index], index, length(index));
  };
  for (int index = 0; index < count; ++index)
    make(index);
  for (int index = 0; index < count; index += 3)
    sycl::free(arrays[index], queue);
  for (int index = count - 3; index >= 0; index -= 3)
    make(index);
  queue.wait();
  queue
      .parallel_for(count,
                    [=](int index) {
                      sums[index] = 0;
                      for (int place = 0; place < length(index); ++place)
                        sums[index] += arrays[index][place];
                    })
      .wait();
  for (int index = 0; index < count; ++index) {
    EXPECT_EQ(sums[index], index * length(index)) << index;
    sycl::free(arrays[index], queue);
  }
  sycl::free(static_cast<void *>(arrays), queue);
  sycl::free(sums, queue);
}

DEVICE_TEST(Usm, ImpossibleAllocationsGiveNull) {
  EXPECT_EQ(sycl::malloc_device(0, queue), nullptr);
  EXPECT_EQ(sycl::malloc_device(std::size_t{1} << 60, queue), nullptr);
  EXPECT_EQ(sycl::malloc_shared(SIZE_MAX, queue), nullptr);
  EXPECT_EQ(sycl::malloc_host<double>(SIZE_MAX / 8 + 2, queue), nullptr);
  EXPECT_EQ(sycl::aligned_alloc_shared(24, 48, queue), nullptr);
  EXPECT_EQ(sycl::malloc(8, queue, alloc::unknown), nullptr);
}

DEVICE_TEST(Usm, BadPointersAreNamed) {
  int *memory = shared<int>(4);
  int local = 0;
  sycl::free(nullptr, queue);
  queue.memcpy(nullptr, nullptr, 0).wait();
  EXPECT_SYCL_ERROR(invalid, "4 bytes into an allocation", sycl::free(memory + 1, queue));
  EXPECT_SYCL_ERROR(invalid, "not a USM allocation", sycl::free(&local, queue));
  EXPECT_SYCL_ERROR(invalid, "source of a copy of 4 bytes is null",
                    queue.memcpy(memory, nullptr, 4));
  EXPECT_SYCL_ERROR(invalid, "destination of a fill", queue.memset(nullptr, 0, 4));
  EXPECT_SYCL_ERROR(invalid, "overflow", queue.fill(memory, 0, SIZE_MAX / 2));
}

DEVICE_TEST(Usm, FreeIsSafeWhileCommandsStillNeedTheMemory) {
  // Large enough that the host's allocator unmaps it.
  constexpr std::size_t count = 16 << 20;
  for (const bool held_back : {false, true}) {
    int *last = shared<int>();
    int *memory = sycl::malloc_device<int>(count, queue);
    std::optional<Gate> gate;
    if (held_back)
      gate.emplace(queue);
    queue.fill(memory, 3, count);
    queue.copy(memory + count - 1, last, 1);
    sycl::free(memory, queue);
    if (gate)
      gate->open();
    EXPECT_THAT(read(last, 1), ElementsAre(3));
  }
}

DEVICE_TEST(Usm, AllocatorServesContainers) {
  using Allocator = sycl::usm_allocator<int, alloc::shared>;
  std::vector<int, Allocator> values(5, 1, Allocator(queue));
  queue.fill(values.data(), 2, values.size()).wait();
  EXPECT_THAT(values, Each(2));
  EXPECT_EQ(values.get_allocator(), Allocator(queue));
  EXPECT_SYCL_ERROR(memory_allocation, "no room", Allocator(queue).allocate(SIZE_MAX / 8));
}

experimental::device_global<int[4]> table;
experimental::device_global<int,
                            decltype(experimental::properties(experimental::device_image_scope))>
    step{5};
experimental::device_global<int> unused_by_kernels;

template <typename T, typename = void> constexpr bool has_subscript = false;
template <typename T>
constexpr bool has_subscript<T, std::void_t<decltype(std::declval<T &>()[0])>> = true;
static_assert(has_subscript<sycl::ext::oneapi::experimental::device_global<int[2]>>);
static_assert(!has_subscript<sycl::ext::oneapi::experimental::device_global<std::pair<int, int>>>);

DEVICE_TEST(DeviceGlobal, KernelsAndCopiesShareIt) {
  const int initial[4] = {1, 2, 3, 4};
  int result[4] = {};
  queue.copy(initial, table);
  queue.copy(initial, table, 1, 3);
  queue.parallel_for(4, [](int i) { table[i] += step; });
  queue.memcpy(result, table).wait();
  EXPECT_THAT(result, ElementsAre(6, 7, 8, 6));

  queue.memcpy(unused_by_kernels, &initial[2]);
  queue.copy(unused_by_kernels, result).wait();
  EXPECT_EQ(result[0], 3);
  EXPECT_SYCL_ERROR(invalid, "8 bytes at offset 12 does not fit in a device_global of 16",
                    queue.copy(initial, table, 2, 3));
}

} // namespace
