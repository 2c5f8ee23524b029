// Buffers, their accessors, and what is written back when.
#include "checks.hpp"
#include "support.hpp"

#include <list>

namespace {

using scythe::test::contents;
using scythe::test::Gate;
using scythe::test::is_complete;
using testing::Each;
using testing::ElementsAre;

/// The one kernel of most tests here.
template <typename Buffer> sycl::event add(sycl::queue &queue, Buffer &buffer, int amount) {
  sycl::buffer<int> ints = buffer.template reinterpret<int, 1>();
  return queue.submit([&](sycl::handler &commands) {
    const sycl::accessor values(ints, commands);
    commands.parallel_for(values.get_range(), [=](sycl::id<1> i) { values[i] += amount; });
  });
}

DEVICE_TEST(Buffer, WritesBackOnlyToMutableHostMemory) {
  std::vector<int> container{1, 2};
  int array[2] = {1, 2};
  const int constant[2] = {1, 2};
  const std::shared_ptr<int[]> owned(new int[2]{1, 2});
  std::list<int> list{1, 2};
  std::istringstream text("1 2");
  {
    std::vector<sycl::buffer<int>> all{
        sycl::buffer(container),
        sycl::buffer(array, sycl::range(2)),
        sycl::buffer(constant, sycl::range(2)),
        sycl::buffer(owned, sycl::range(2)),
        sycl::buffer(list.begin(), list.end()),
        sycl::buffer(std::istream_iterator<int>(text), std::istream_iterator<int>())};
    for (auto &buffer : all) {
      add(queue, buffer, 10);
      EXPECT_THAT(contents(buffer), ElementsAre(11, 12));
      add(queue, buffer, 10);
    }
  }
  EXPECT_THAT(container, ElementsAre(21, 22));
  EXPECT_THAT(array, ElementsAre(21, 22));
  EXPECT_EQ(owned[1], 22);
  EXPECT_THAT(constant, ElementsAre(1, 2));
  EXPECT_THAT(list, ElementsAre(1, 2));
}

DEVICE_TEST(Buffer, FinalDataCanBeRedirectedOrDropped) {
  std::vector<int> source{1};
  const auto run = [&](const auto &configure) {
    sycl::buffer buffer(source);
    configure(buffer);
    add(queue, buffer, 1);
  };
  std::vector<int> appended;
  const auto alive = std::make_shared<int>(0);
  run([&](auto &buffer) { buffer.set_final_data(std::back_inserter(appended)); });
  run([&](auto &buffer) { buffer.set_final_data(std::weak_ptr(alive)); });
  run([&](auto &buffer) { buffer.set_final_data(std::weak_ptr<int>()); });
  run([&](auto &buffer) { buffer.set_final_data(); });
  run([&](auto &buffer) { buffer.set_write_back(false); });
  EXPECT_THAT(appended, ElementsAre(2));
  EXPECT_EQ(*alive, 2);
  EXPECT_THAT(source, ElementsAre(1));

  run([&](auto &buffer) {
    buffer.set_write_back(false);
    buffer.set_write_back(true);
  });
  EXPECT_THAT(source, ElementsAre(2));
}

DEVICE_TEST(Buffer, OneWithoutHostMemoryDoesNotBlockAndOutlastsItsCommands) {
  int *result = shared<int>();
  Gate gate(queue);
  {
    sycl::buffer<int> temporary(1 << 22);
    queue.fill(sycl::accessor(temporary, sycl::write_only, sycl::no_init), 4);
    add(queue, temporary, 1);
    queue.copy(sycl::accessor(temporary, sycl::range(1), sycl::id(1000), sycl::read_only), result);
  }
  gate.open();
  EXPECT_THAT(read(result, 1), ElementsAre(5));
}

template <typename T> struct CountingAllocator {
  using value_type = T;

  T *allocate(std::size_t count) {
    *live += count;
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T *memory, std::size_t count) {
    *live -= count;
    std::allocator<T>().deallocate(memory, count);
  }

  std::size_t *live;
};

TEST(Buffer, HostMemoryComesFromItsAllocator) {
  std::size_t live = 0;
  {
    sycl::buffer<int, 2, CountingAllocator<int>> buffer({2, 3}, CountingAllocator<int>{&live});
    buffer.get_host_access()[1][2] = 9;
    EXPECT_EQ(live, 6U);
    EXPECT_EQ(contents(buffer).back(), 9);
  }
  EXPECT_EQ(live, 0U);
}

DEVICE_TEST(Buffer, DisjointSubBuffersAreIndependent) {
  std::vector<int> data(8);
  {
    sycl::queue unordered(device);
    sycl::buffer<int, 2> whole(data.data(), {4, 2});
    sycl::buffer<int, 2> top(whole, {0, 0}, {1, 2});
    sycl::buffer<int, 2> bottom(whole, {2, 0}, {2, 2});
    EXPECT_TRUE(top.is_sub_buffer());
    const sycl::host_accessor held(top);
    add(unordered, bottom, 1).wait();
    EXPECT_FALSE(is_complete(add(unordered, whole, 10)));
    held[0][1] = 5;
  }
  EXPECT_THAT(data, ElementsAre(10, 15, 10, 10, 11, 11, 11, 11));
}

DEVICE_TEST(Accessor, RangedPlaceholderReachesItsWindow) {
  std::vector<int> data(12);
  {
    sycl::buffer<int, 2> grid(data.data(), {3, 4});
    const sycl::accessor window(grid, sycl::range(2, 2), sycl::id(1, 1), sycl::write_only,
                                sycl::no_init);
    const sycl::accessor<int> never_used;
    EXPECT_TRUE(window.is_placeholder());
    EXPECT_TRUE(window.has_property<sycl::property::no_init>());
    const auto kernel = [=](sycl::item<2> item) {
      window[item] = 1 + item.get_linear_id() + never_used.size();
    };
    EXPECT_SYCL_ERROR(kernel_argument, "handler::require", queue.parallel_for({2, 2}, kernel));
    queue.submit([&](sycl::handler &commands) {
      commands.require(window);
      commands.parallel_for({2, 2}, kernel);
    });
    const sycl::host_accessor view(grid, sycl::range(2, 2), sycl::id(1, 1), sycl::read_only);
    EXPECT_THAT(std::vector(view.rbegin(), view.rend()), ElementsAre(4, 3, 2, 1));
  }
  EXPECT_THAT(data, ElementsAre(0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0));
}

DEVICE_TEST(Accessor, OldSpellingsWork) {
  using mode = sycl::access::mode;
  const int three = 3;
  sycl::buffer<const int> in(&three, 1);
  sycl::buffer<int> out(4);
  sycl::buffer<int> total(1);
  total.get_access<mode::discard_write>()[0] = 0;
  queue.submit([&](sycl::handler &commands) {
    const auto factor = in.get_access<mode::read, sycl::access::target::constant_buffer>(commands);
    const sycl::accessor<const int, 0> scalar(in, commands);
    const auto products = out.get_access<mode::discard_write>(commands);
    const auto counter = total.get_access<mode::atomic>(commands);
    commands.parallel_for(out.get_count(), [=](sycl::id<1> i) {
      products.get_pointer()[i] = i * factor[0] + scalar;
      counter[0].fetch_add(1);
    });
  });
  EXPECT_THAT(contents(out), ElementsAre(3, 6, 9, 12));
  EXPECT_EQ(total.get_access<mode::read>()[0], 4);
}

DEVICE_TEST(Accessor, ExplicitCopiesFollowWindows) {
  const std::shared_ptr<int[]> source(new int[6]{1, 2, 3, 4, 5, 6});
  sycl::buffer<int, 3> cube({2, 2, 3});
  sycl::buffer<int, 2> grid({3, 4});
  const sycl::accessor front(cube, sycl::range(2, 1, 3));
  queue.fill(sycl::accessor(grid), 0);
  queue.copy(source, front);
  queue.copy(front, sycl::accessor(grid, sycl::range(3, 2), sycl::id(0, 1)));
  queue.fill(sycl::accessor(grid, sycl::range(2, 1), sycl::id(1, 3)), 9);
  EXPECT_THAT(contents(grid), ElementsAre(0, 1, 2, 0, 0, 3, 4, 9, 0, 5, 6, 9));
  EXPECT_SYCL_ERROR(invalid, "48 bytes to one of 24", queue.copy(sycl::accessor(grid), front));
}

DEVICE_TEST(Accessor, HostTaskSeesDeviceResults) {
  std::vector<int> data(3, 1);
  {
    sycl::buffer buffer(data);
    add(queue, buffer, 1);
    queue.submit([&](sycl::handler &commands) {
      const sycl::accessor values(buffer, commands, sycl::read_write_host_task);
      commands.host_task([=](const sycl::interop_handle &handle) {
        EXPECT_EQ(handle.get_backend(), device.get_backend());
        for (int &value : values)
          value *= 10;
      });
    });
    add(queue, buffer, 1);
  }
  EXPECT_THAT(data, Each(21));
}

DEVICE_TEST(Accessor, EmptyBuffersWork) {
  std::vector<int> nothing;
  sycl::buffer buffer(nothing);
  add(queue, buffer, 1).wait();
  EXPECT_TRUE(contents(buffer).empty());
}

TEST(Accessor, CopiesAreEqualAndConvertToReadOnly) {
  sycl::buffer<int> buffer(2);
  const sycl::accessor first(buffer);
  sycl::accessor<int> copy;
  copy = first;
  const sycl::accessor<const int> reader = first;
  EXPECT_TRUE(first == copy);
  EXPECT_TRUE(first != sycl::accessor(buffer));
  EXPECT_EQ(std::hash<sycl::accessor<int>>()(first), std::hash<sycl::accessor<int>>()(copy));
  EXPECT_EQ(reader.size(), 2U);
}

DEVICE_TEST(BadBuffer, ErrorsNameTheirNumbers) {
  using Grid = sycl::buffer<int, 2>;
  Grid grid({4, 4});
  Grid rows(grid, {1, 0}, {2, 4});
  EXPECT_SYCL_ERROR(invalid, "{2, 4} at offset {3, 0} does not fit", Grid(grid, {3, 0}, {2, 4}));
  EXPECT_SYCL_ERROR(invalid, "not contiguous", Grid(grid, {0, 0}, {2, 2}));
  EXPECT_SYCL_ERROR(invalid, "cannot have sub-buffers", Grid(rows, {0, 0}, {1, 4}));
  EXPECT_SYCL_ERROR(invalid, "64 bytes as range 3", grid.reinterpret<double, 1>(3));
  EXPECT_SYCL_ERROR(invalid, "does not fit",
                    grid.get_access(sycl::range(1, 1), sycl::id(0, SIZE_MAX)));
  EXPECT_SYCL_ERROR(invalid, "no_init", grid.get_access(sycl::read_only, sycl::no_init));
  EXPECT_SYCL_ERROR(memory_allocation, "larger than any", Grid(sycl::range(SIZE_MAX / 2, 8)));

  Grid vast(sycl::range(1 << 30, 1 << 28));
  EXPECT_SYCL_ERROR(memory_allocation, "no room", add(queue, vast, 1));
}

DEVICE_TEST(Buffer, ContextBoundIsOnlyAPromise) {
  int value = 1;
  sycl::buffer bound(&value, sycl::range(1),
                     sycl::property::buffer::context_bound(sycl::context(device)));
  add(queue, bound, 1);
  EXPECT_THAT(contents(bound), ElementsAre(2));
}

TEST(Buffer, DeducesWhatDpcppDoes) {
  int values[] = {1, 2};
  sycl::buffer braced{values, {2}};
  const sycl::accessor view = braced.get_host_access();
  EXPECT_THAT(view, ElementsAre(1, 2));
}

DEVICE_TEST(Buffer, AScalarAccessorOfNothingIsEmpty) {
  sycl::buffer<int> nothing(0);
  EXPECT_TRUE((sycl::host_accessor<int, 0>(nothing).empty()));
}

} // namespace
