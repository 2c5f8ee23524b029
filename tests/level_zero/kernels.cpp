// The source of a kernel file. It has the kernels that some function submits.
#include <sycl/sycl.hpp>

namespace syclx = sycl::ext::oneapi::experimental;

syclx::device_global<int> bias;

struct Scale {
  float factor;
  float *values;
  void operator()(sycl::id<1> i) const { values[i] *= factor; }
};

struct ReverseEachGroup {
  int *values;
  syclx::work_group_memory<int[]> scratch{syclx::indeterminate};
  void operator()(sycl::nd_item<1> item) const {
    const std::size_t i = item.get_local_id(0);
    scratch[i] = values[item.get_global_id(0)];
    sycl::group_barrier(item.get_group());
    values[item.get_global_id(0)] = scratch[item.get_local_range(0) - 1 - i] + bias;
  }
};

struct CheckPositive {
  int value;
  void operator()() const { assert(value > 0); }
};

struct Paint {
  syclx::unsampled_image_handle image;
  void operator()(sycl::id<2> at) const {
    syclx::write_image(image, sycl::int2(at[1], at[0]), static_cast<float>(10 * at[0] + at[1]));
  }
};

struct Sample {
  syclx::sampled_image_handle image;
  float x;
  float y;
  float *result;
  void operator()() const { *result = syclx::sample_image<float>(image, sycl::float2(x, y)); }
};

void submit_each(sycl::handler &commands) {
  commands.parallel_for(sycl::range<1>(), Scale{});
  commands.parallel_for(sycl::nd_range<1>(1, 1), ReverseEachGroup{});
  commands.single_task(CheckPositive{});
  commands.parallel_for(sycl::range<2>(), Paint{});
  commands.single_task(Sample{});
}
