#include "backends/opencl/opaque_memory.hpp"

#include "backends/opencl/interop.hpp"
#include "backends/opencl/stream.hpp"

namespace scythe::backend::opencl {
namespace {

class MemoryObject final : public OpaqueMemory {
public:
  MemoryObject(cl_mem memory, Memory owner, const MemoryShape &shape) : memory_(memory), owner_(std::move(owner)), shape_(shape) {}

  NativeHandle handle() const override { return to_handle(memory_); }

  void copy_to(void *linear, Stream &stream) override {
    transfer(api().clEnqueueReadBuffer, api().clEnqueueReadImage, linear, stream);
  }
  void copy_from(const void *linear, Stream &stream) override {
    transfer(api().clEnqueueWriteBuffer, api().clEnqueueWriteImage, linear, stream);
  }

private:
  void transfer(auto for_buffer, auto for_image, auto *linear, Stream &stream) {
    const std::size_t origin[3] = {};
    if (shape_.bytes != 0)
      static_cast<QueueStream &>(stream).submit([&](Commands &commands) {
        if (shape_.dimensions == 0)
          commands.add("copy a cl_mem", for_buffer, memory_, CL_FALSE, 0, shape_.bytes, linear);
        else
          commands.add("copy an image", for_image, memory_, CL_FALSE, +origin, shape_.extent.data(), 0, 0, linear);
      });
  }

  cl_mem memory_;
  Memory owner_;
  MemoryShape shape_;
};

} // namespace

std::unique_ptr<OpaqueMemory> borrow_memory(const Context &context, cl_mem memory, const MemoryShape &shape) {
  if (ask<cl_context>(api().clGetMemObjectInfo, memory, CL_MEM_CONTEXT) != context.handle())
    throw Error(Error::Kind::invalid, "the cl_mem belongs to another context");
  const bool is_buffer = ask<cl_mem_object_type>(api().clGetMemObjectInfo, memory, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER;
  if (is_buffer != (shape.dimensions == 0))
    throw Error(Error::Kind::invalid, is_buffer ? "the cl_mem is a buffer, not an image" : "the cl_mem is an image, not a buffer");
  return std::make_unique<MemoryObject>(memory, Memory(), shape);
}

std::unique_ptr<OpaqueMemory> create_buffer(const Context &context, const MemoryShape &shape) {
  if (shape.dimensions != 0)
    throw Error(Error::Kind::invalid, "only an image that was made from a cl_mem has one");
  const Memory memory(create("make a buffer", api().clCreateBuffer, context.handle(), CL_MEM_READ_WRITE, std::max<std::size_t>(shape.bytes, 1), nullptr));
  return std::make_unique<MemoryObject>(memory.get(), memory, shape);
}

} // namespace scythe::backend::opencl
