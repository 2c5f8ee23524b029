#include "runtime/checks.hpp"
#include "support.hpp"

#include <dlfcn.h>

namespace {

namespace ex = sycl::ext::oneapi::experimental;
using testing::Each;

constexpr sycl::backend cuda = sycl::backend::ext_oneapi_cuda;

/// add(short amount, int *out, unsigned offset) adds to each thread's element, by way of the word
/// of shared memory at the offset.
constexpr char ptx[] = R"(
.version 6.3
.target sm_75
.address_size 64
.extern .shared .align 16 .b8 memory[];
.visible .entry add(.param .u16 amount, .param .u64 out, .param .u32 offset) {
  .reg .b32 value, place, x, block, size;
  .reg .b64 address;
  ld.param.u16 value, [amount];
  ld.param.u32 place, [offset];
  mov.u32 x, memory;
  add.u32 place, place, x;
  st.volatile.shared.u32 [place], value;
  ld.volatile.shared.u32 value, [place];
  mov.u32 x, %tid.x;
  mov.u32 block, %ctaid.x;
  mov.u32 size, %ntid.x;
  mad.lo.u32 x, block, size, x;
  ld.param.u64 address, [out];
  mad.wide.u32 address, x, 4, address;
  red.add.u32 [address], value;
  ret;
})";

template <typename... Arguments> void call_driver(const char *symbol, Arguments... arguments) {
  void *function = dlsym(dlopen("libcuda.so.1", RTLD_NOW), symbol);
  ASSERT_EQ(reinterpret_cast<int (*)(Arguments...)>(function)(arguments...), 0) << symbol;
}

DEVICE_TEST(NativeKernel, TakesItsArgumentsInQueuesAndGraphs) {
  const sycl::context context(device);
  if (device.get_backend() != cuda) {
    EXPECT_SYCL_ERROR(backend_mismatch, "", sycl::make_kernel<cuda>(nullptr, context));
    return;
  }
  sycl::get_native<cuda>(context);
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  call_driver("cuModuleLoadData", &module, ptx);
  call_driver("cuModuleGetFunction", &function, module, "add");
  const sycl::kernel add = sycl::make_kernel<cuda>(function, queue.get_context());
  const auto bundle =
      sycl::make_kernel_bundle<cuda, sycl::bundle_state::executable>({module}, context);
  EXPECT_EQ(sycl::get_native<cuda>(bundle), std::vector{module});

  constexpr std::size_t count = 600;
  sycl::buffer<int> buffer(count);
  const short one = 1;
  queue.fill(sycl::accessor(buffer), 0);
  queue.submit([&](sycl::handler &commands) {
    const sycl::local_accessor<char> before(60'000, commands);
    commands.set_args(ex::raw_kernel_arg(&one, sizeof one), sycl::accessor(buffer, commands),
                      sycl::local_accessor<int>(1, commands));
    commands.parallel_for(sycl::range(count), add);
  });
  EXPECT_THAT(scythe::test::contents(buffer), Each(1));

  int *out = shared<int>(count);
  ex::command_graph graph(queue);
  ex::dynamic_parameter amount(short{2});
  const ex::node changing = graph.add([&](sycl::handler &commands) {
    const ex::launch_config config(sycl::nd_range<1>(count, 100),
                                   ex::properties{ex::work_group_scratch_size(4)});
    ex::nd_launch(commands, config, add, amount, out, 0U);
  });
  auto executable = graph.finalize(ex::property::graph::updatable());
  queue.ext_oneapi_graph(executable);
  amount.update(30);
  executable.update(changing);
  queue.ext_oneapi_graph(executable);
  EXPECT_THAT(read(out, count), Each(32));

  EXPECT_SYCL_ERROR(kernel_argument, "argument 0 is not", queue.submit([&](sycl::handler &h) {
    h.set_arg(1, out);
    h.single_task(add);
  }));
  EXPECT_SYCL_ERROR(runtime, "0 bytes of arguments", ex::single_task(queue, add));
  EXPECT_SYCL_ERROR(kernel_not_supported, "contexts",
                    ex::single_task(sycl::queue(context, device), add));
}

} // namespace
