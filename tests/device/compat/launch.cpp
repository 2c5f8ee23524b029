// The ways to launch a kernel.
#include "current.hpp"

#include <dpct/dpct.hpp>
#include <syclcompat.hpp>

namespace {

namespace sc = syclcompat;
namespace properties = sycl::ext::oneapi::experimental;

void number(int *out) {
  const std::size_t x = sc::work_group_id::x() * sc::local_range::x() + sc::local_id::x();
  out[sc::global_id::y() * sc::global_range::x() + x] = 10 * sc::global_id::y() + x;
}

/// Reverses the numbers of a group of four, through three arrays that must not overlap.
void reverse(int *out, char *dynamic) {
  int *first = sc::local_mem<int[4]>();
  int *second = sc::local_mem<int[4]>();
  const int i = sc::local_id::x();
  first[i] = i;
  second[i] = 10 * i;
  dynamic[i] = sc::get_nd_item<1>().get_sub_group().get_max_local_range()[0];
  sc::wg_barrier();
  out[i] = first[3 - i] + second[3 - i] + 100 * dynamic[3 - i];
}

void store(int *out, short value) { *out = value; }

void add_wrapper(int *out, int amount) {
  const unsigned bytes = dpct::kernel_launcher::_local_mem_size;
  dpct::kernel_launcher::_que->parallel_for(dpct::kernel_launcher::_nr, [=](sycl::nd_item<3> item) {
    out[item.get_global_id(2)] += amount + bytes;
  });
}

void *key(std::uintptr_t number) { return reinterpret_cast<void *>(number); }

} // namespace

COMPAT_TEST(Launch, TakesAGridAndABlock) {
  int *out = shared<int>(8);
  sc::launch<number>(sc::dim3(2, 2), sc::dim3(2), out).wait();
  EXPECT_EQ(read(out, 8), std::vector({0, 1, 2, 3, 10, 11, 12, 13}));
  sc::launch<number>(sc::compute_nd_range(7, 4), queue, out);
  EXPECT_EQ(read(out, 8), std::vector({0, 1, 2, 3, 4, 5, 6, 7}));
  EXPECT_THROW(sc::compute_nd_range(7, 0), std::invalid_argument);
}

COMPAT_TEST(Launch, FollowsAPolicy) {
  using namespace sc::experimental;
  int *out = shared<int>(4);
  launch<store>(launch_policy(sycl::range<1>(1)), queue, out, short{3});
  EXPECT_EQ(read(out, 1)[0], 3);

  static_assert(
      std::is_same_v<decltype(launch_policy(sc::dim3(1), sc::dim3(4)))::RangeT, sycl::nd_range<3>>);
  if (sc::get_current_device().get_max_sub_group_size() != 32)
    return;
  const launch_policy policy(sycl::range<1>(1), sycl::range<1>(4), local_mem_size(4),
                             kernel_properties{properties::sub_group_size<32>},
                             launch_properties{});
  launch<reverse>(policy, out).wait();
  EXPECT_EQ(read(out, 4), std::vector({3233, 3222, 3211, 3200}));
}

COMPAT_TEST(Launch, GoesThroughPointers) {
  int *out = shared<int>(4);
  int amount = 10;
  void *arguments[] = {static_cast<void *>(&out), &amount};
  dpct::kernel_launcher::launch(add_wrapper, 2, 2, 0, &queue, out, 1);
  dpct::kernel_launcher::launch(add_wrapper, 1, 3, arguments, 0, &queue);
  void *erased = reinterpret_cast<void *>(dpct::wrapper_register(add_wrapper).get());
  dpct::kernel_launcher::launch(erased, 1, 1, arguments, 100, &queue);
  EXPECT_EQ(read(out, 4), std::vector({121, 11, 11, 1}));
  EXPECT_REFUSED(dpct::kernel_launcher::launch(&amount, 1, 1, arguments, 0, nullptr),
                 "wrapper_register");
}

TEST(ArgsSelector, ReadsPairsAndChecksTheSize) {
  using Selector = dpct::args_selector<2, 1, void(char, double, sycl::nd_item<3>, short)>;
  struct {
    char first = 'a';
    double second = 2.5;
    short last = 7;
  } packed;
  std::size_t size = 18;
  void *extra[] = {key(2), &size, key(1), &packed, nullptr};
  EXPECT_EQ(Selector(nullptr, extra).get<1>(), 2.5);
  EXPECT_EQ(Selector(nullptr, extra).get<2>(), 7);
  size = 17;
  EXPECT_REFUSED(Selector(nullptr, extra).get<2>(), "ends at byte 18");

  void *no_buffer[] = {key(2), &size, nullptr};
  void *bad_key[] = {key(3), key(1), nullptr};
  EXPECT_REFUSED(Selector(nullptr, no_buffer).get<0>(), "is missing");
  EXPECT_REFUSED(Selector(nullptr, nullptr).get<0>(), "is missing");
  EXPECT_REFUSED(Selector(nullptr, bad_key), "the key 3");

  void *pointers[] = {&packed.first, &packed.second, &packed.last};
  EXPECT_EQ(&Selector(pointers, nullptr).get<2>(), &packed.last);
}
