// The standard's OpenCL interop, with objects of a context that the test makes itself.
#include "support.hpp"

#include <sycl/backend/opencl.hpp>

#include <gmock/gmock.h>

#include <numeric>

static_assert(SYCL_BACKEND_OPENCL == 1 && sycl::is_backend_active<sycl::backend::opencl>::value);

namespace {

using sycl::bundle_state;
using sycl::errc;
using sycl::opencl::get_reference_count;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr sycl::backend cl = sycl::backend::opencl;

constexpr const char *scale_source = R"(
  kernel void scale(global int *out, global const int *in, local int *shared, int factor) {
    shared[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = factor * shared[get_local_size(0) - 1 - get_local_id(0)];
  })";

/// The exception that `call` throws.
template <typename Call> sycl::exception refusal_of(Call call) {
  try {
    call();
  } catch (const sycl::exception &error) {
    return error;
  }
  return {errc::success};
}

class Interop : public testing::Test {
protected:
  ~Interop() override {
    clReleaseCommandQueue(native_queue);
    clReleaseContext(native_context);
  }

  cl_program program_of(const char *source) const {
    return clCreateProgramWithSource(native_context, 1, &source, nullptr, nullptr);
  }

  sycl::device device;
  cl_device_id native_device = sycl::get_native<cl>(device);
  cl_context native_context =
      clCreateContext(nullptr, 1, &native_device, nullptr, nullptr, nullptr);
  cl_command_queue native_queue =
      clCreateCommandQueueWithProperties(native_context, native_device, nullptr, nullptr);
  sycl::context context = sycl::make_context<cl>(native_context);
};

TEST_F(Interop, HandlesGoThereAndBack) {
  EXPECT_EQ(sycl::make_device<cl>(native_device), device);
  EXPECT_EQ(sycl::make_platform<cl>(sycl::get_native<cl>(device.get_platform())),
            device.get_platform());
  EXPECT_THAT(context.get_devices(), ElementsAre(device));
  EXPECT_TRUE(sycl::opencl::has_extension(device, "cl_intel_unified_shared_memory"));
  EXPECT_FALSE(sycl::opencl::has_extension(device, "cl_intel_unified"));
  EXPECT_TRUE(sycl::opencl::has_extension(device.get_platform(), "cl_khr_icd"));

  const cl_uint before = get_reference_count(native_context);
  EXPECT_EQ(sycl::get_native<cl>(context), native_context);
  EXPECT_EQ(get_reference_count(native_context), before + 1);
  clReleaseContext(native_context);
}

TEST_F(Interop, EachObjectGivesBackItsReference) {
  const cl_uint contexts = get_reference_count(native_context);
  {
    sycl::queue queue(sycl::make_context<cl>(native_context), device);
    EXPECT_GT(get_reference_count(native_context), contexts);
  }
  EXPECT_EQ(get_reference_count(native_context), contexts);

  const cl_uint queues = get_reference_count(native_queue);
  {
    const sycl::queue queue = sycl::make_queue<cl>(native_queue, context);
    EXPECT_GT(get_reference_count(native_queue), queues);
  }
  // The driver may hold it a moment longer, for the marker that the queue waited on.
  for (int tries = 0; tries < 1000 && get_reference_count(native_queue) != queues; ++tries)
    usleep(10'000);
  EXPECT_EQ(get_reference_count(native_queue), queues);
}

TEST_F(Interop, AKernelWritesAnAdoptedBufferOnAnAdoptedQueue) {
  std::vector<int> values{1, 2, 3, 4};
  cl_mem memory = clCreateBuffer(native_context, CL_MEM_COPY_HOST_PTR, 16, values.data(), nullptr);
  {
    sycl::queue queue = sycl::make_queue<cl>(native_queue, context);
    sycl::buffer buffer = sycl::make_buffer<cl, int>(memory, context);
    queue.submit([&](sycl::handler &handler) {
      const sycl::accessor view(buffer, handler);
      handler.parallel_for(4, [=](std::size_t i) { view[i] *= 10; });
    });
    queue.submit([&](sycl::handler &handler) {
      const sycl::accessor view(buffer, handler);
      handler.host_task([=](const sycl::interop_handle &handle) {
        const int seven = 7;
        clEnqueueWriteBuffer(handle.get_native_queue<cl>(), handle.get_native_mem<cl>(view)[0],
                             CL_TRUE, 0, sizeof seven, &seven, 0, nullptr, nullptr);
      });
    });
  }
  clEnqueueReadBuffer(native_queue, memory, CL_TRUE, 0, 16, values.data(), 0, nullptr, nullptr);
  EXPECT_THAT(values, ElementsAre(7, 20, 30, 40));
  clReleaseMemObject(memory);
}

TEST_F(Interop, AKernelReadsAndWritesAdoptedImages) {
  const cl_image_format format{CL_RGBA, CL_SIGNED_INT32};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = 3;
  shape.image_height = 2;
  std::vector<int> texels(24);
  std::iota(texels.begin(), texels.end(), 0);
  cl_mem source =
      clCreateImage(native_context, CL_MEM_COPY_HOST_PTR, &format, &shape, texels.data(), nullptr);
  cl_mem target = clCreateImage(native_context, 0, &format, &shape, nullptr, nullptr);
  {
    auto in = sycl::make_sampled_image<cl, 2>(source, context,
                                              {sycl::addressing_mode::clamp_to_edge,
                                               sycl::coordinate_normalization_mode::unnormalized,
                                               sycl::filtering_mode::nearest});
    auto out = sycl::make_unsampled_image<cl, 2>(target, context);
    EXPECT_EQ(out.get_range(), sycl::range(3, 2));
    sycl::queue(context, device).submit([&](sycl::handler &handler) {
      const auto from = in.get_access<sycl::int4>(handler);
      const auto to = out.get_access<sycl::int4, sycl::access_mode::write>(handler);
      handler.parallel_for(sycl::range(3, 2), [=](sycl::id<2> at) {
        to.write(sycl::int2(at[0], at[1]), -from.read(sycl::float2(at[0], at[1])));
      });
    });
  }
  const std::size_t origin[] = {0, 0, 0}, extent[] = {3, 2, 1};
  clEnqueueReadImage(native_queue, target, CL_TRUE, origin, extent, 0, 0, texels.data(), 0, nullptr,
                     nullptr);
  for (int i = 0; i < 24; ++i)
    EXPECT_EQ(texels[i], -i);
  EXPECT_EQ(refusal_of([&] { sycl::make_unsampled_image<cl, 3>(target, context); }).code(),
            errc::invalid);
  EXPECT_EQ(refusal_of([&] { sycl::make_buffer<cl, int>(target, context); }).code(), errc::invalid);
  clReleaseMemObject(source);
  clReleaseMemObject(target);
}

TEST_F(Interop, CommandsWaitForEveryAdoptedEvent) {
  const std::vector gates{clCreateUserEvent(native_context, nullptr),
                          clCreateUserEvent(native_context, nullptr)};
  sycl::queue queue(context, device);
  int *number = sycl::malloc_shared<int>(1, queue);
  const sycl::event filled = queue.fill(number, 5, 1, sycl::make_event<cl>(gates, context));
  for (cl_event gate : gates) {
    EXPECT_NE(filled.get_info<sycl::info::event::command_execution_status>(),
              sycl::info::event_command_status::complete);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
  }
  const std::vector<cl_event> ends = sycl::get_native<cl>(filled);
  clWaitForEvents(ends.size(), ends.data());
  EXPECT_EQ(*number, 5);
  clReleaseEvent(ends[0]);
  sycl::free(number, queue);
}

TEST_F(Interop, AProgramIsBuiltAndItsKernelTakesEveryKindOfArgument) {
  cl_program program = program_of(scale_source);
  const auto bundle =
      sycl::build(sycl::make_kernel_bundle<cl, bundle_state::input>(program, context));
  EXPECT_THAT(sycl::get_native<cl>(bundle), ElementsAre(program));
  clReleaseProgram(program);
  cl_kernel function = clCreateKernel(program, "scale", nullptr);
  const sycl::kernel kernel = sycl::make_kernel<cl>(function, context);
  EXPECT_EQ(kernel.get_info<sycl::info::kernel::num_args>(), 4U);
  EXPECT_EQ(sycl::opencl::create_bundle(context, {device}, {function}).get_kernel_ids().size(), 1U);
  clReleaseKernel(function);

  sycl::queue queue(context, device);
  int *in = sycl::malloc_shared<int>(4, queue);
  std::iota(in, in + 4, 1);
  sycl::buffer<int> out(4);
  queue.submit([&](sycl::handler &handler) {
    handler.set_args(sycl::accessor(out, handler), in, sycl::local_accessor<int>(2, handler), 10);
    handler.parallel_for(sycl::nd_range<1>(4, 2), kernel);
  });
  EXPECT_THAT(sycl::host_accessor(out), ElementsAre(20, 10, 40, 30));
  sycl::free(in, queue);

  EXPECT_EQ(refusal_of([&] {
              sycl::make_kernel_bundle<cl, bundle_state::input>(program, context);
            }).code(),
            errc::invalid);
  clReleaseProgram(program);
}

TEST_F(Interop, ProgramsAreLinkedIntoOne) {
  const std::vector parts{
      program_of("int two(void) { return 2; }"),
      program_of("int two(void); kernel void put(global int *p) { *p = two(); }")};
  const auto linked = sycl::get_native<cl>(
      sycl::opencl::create_bundle<bundle_state::executable>(context, {device}, parts));
  ASSERT_EQ(linked.size(), 1U);
  cl_kernel function = clCreateKernel(linked[0], "put", nullptr);
  EXPECT_EQ(clReleaseKernel(function), CL_SUCCESS);
  for (cl_program program : {parts[0], parts[1], linked[0]})
    clReleaseProgram(program);
}

TEST_F(Interop, AFailedBuildGivesItsLogAndItsCode) {
  cl_program program = program_of("kernel void broken() { no_such_name = 1; }");
  sycl::exception error =
      refusal_of([&] { sycl::make_kernel_bundle<cl, bundle_state::executable>(program, context); });
  EXPECT_EQ(error.code(), errc::build);
  EXPECT_THAT(error.what(),
              AllOf(HasSubstr("CL_BUILD_PROGRAM_FAILURE"), HasSubstr("no_such_name")));
  EXPECT_EQ(sycl::opencl::get_error_code(error), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(get_reference_count(program), 1U);
  clReleaseProgram(program);
}

TEST_F(Interop, RefusesNullHandlesAndThoseOfOthers) {
  const sycl::context other(device);
  for (const sycl::exception &error : {
           refusal_of([] { sycl::make_platform<cl>(nullptr); }),
           refusal_of([] { sycl::make_device<cl>(nullptr); }),
           refusal_of([] { sycl::make_context<cl>(nullptr); }),
           refusal_of([&] { sycl::make_queue<cl>(nullptr, context); }),
           refusal_of([&] { sycl::make_queue<cl>(native_queue, other); }),
           refusal_of([&] { sycl::make_event<cl>(std::vector<cl_event>(1), context); }),
           refusal_of([&] { sycl::make_buffer<cl, int>(nullptr, context); }),
           refusal_of([&] { sycl::make_unsampled_image<cl, 2>(nullptr, context); }),
           refusal_of([&] { sycl::make_kernel<cl>(nullptr, context); }),
           refusal_of([&] { sycl::make_kernel_bundle<cl, bundle_state::input>(nullptr, context); }),
       }) {
    EXPECT_EQ(error.code(), errc::invalid) << error.what();
    EXPECT_EQ(sycl::opencl::get_error_code(error), CL_SUCCESS);
  }
  EXPECT_EQ(refusal_of([&] { sycl::get_native<sycl::backend::ext_oneapi_cuda>(device); }).code(),
            errc::backend_mismatch);
}

} // namespace
