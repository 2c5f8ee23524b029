// Damages the descriptor and images of this file's own kernels. The runtime must either refuse
// them or read them safely. An input is a list of places, each with a byte to put there.

#include "backends/cuda/image.hpp"
#include "backends/spirv/code.hpp"
#include "runtime/kernels/integrity.hpp"

#include <scythe/abi/checksum.hpp>
#include <sycl/queue.hpp>

#include <fuzzer/FuzzedDataProvider.h>
#include <sys/mman.h>

#include <utility>

using namespace scythe;

sycl::ext::oneapi::experimental::device_global<int> total;

/// Never called. Its kernels give the descriptor a row of each kind.
void launch(sycl::queue &queue, int *values) {
  queue.single_task([] { total.get() += 1; });
  queue.parallel_for(8, [=](std::size_t id) { ++values[id]; });
}

namespace {

const abi::ModuleDescriptor *module = nullptr;
std::uint64_t descriptor_sum = 0;
std::uint64_t images_sum = 0;

using Part = std::span<unsigned char>;

template <typename T> Part writable(const T *rows, std::size_t count) {
  constexpr std::uintptr_t page = 4096;
  const auto start = reinterpret_cast<std::uintptr_t>(rows);
  mprotect(reinterpret_cast<void *>(start / page * page), start % page + count * sizeof(T),
           PROT_READ | PROT_WRITE | PROT_EXEC);
  return {reinterpret_cast<unsigned char *>(start), count * sizeof(T)};
}

Part writable(const char *text) { return writable(text, std::strlen(text) + 1); }

std::vector<Part> find_parts() {
  std::vector<Part> parts = {writable(module, 1), writable(module->kernels, module->kernel_count),
                             writable(module->images, module->image_count)};
  for (const abi::KernelDescriptor &kernel : std::span(module->kernels, module->kernel_count))
    parts.insert(parts.end(), {writable(kernel.symbol), writable(kernel.code, module->image_count),
                               writable(kernel.globals, kernel.global_count)});
  for (const abi::Image &image : std::span(module->images, module->image_count))
    parts.insert(parts.end(), {writable(image.target),
                               writable(static_cast<const char *>(image.data), image.size)});
  std::erase_if(parts, [](Part part) { return part.empty(); });
  return parts;
}

bool is_accepted() {
  return runtime::check_descriptor(*module, descriptor_sum).empty() &&
         runtime::check_images(*module, images_sum).empty();
}

/// As the back ends do. Any exception is a fault, because every kernel has code for both.
void read_kernels() {
  const backend::DeviceInfo device{};
  for (std::uint32_t index = 0; index < module->kernel_count; ++index) {
    const backend::KernelRegistration kernel[] = {{module, index}};
    const std::string_view ptx = backend::cuda::choose_code("", kernel, 90).ptx;
    const std::uint32_t spirv_magic =
        backend::spirv::choose_code("", kernel, device, {}).words()[0];
    if (ptx.find(".entry") == ptx.npos || spirv_magic != 0x07230203)
      std::abort();
  }
}

} // namespace

/// This object's constructor calls it in the place of the runtime's.
void __scythe_register_checked_module(const abi::ModuleDescriptor *own, std::uint64_t descriptor,
                                      std::uint64_t images, void *) noexcept {
  module = own;
  descriptor_sum = descriptor;
  images_sum = images;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  static const std::vector<Part> parts = find_parts();
  std::vector<std::pair<unsigned char *, unsigned char>> originals;
  for (FuzzedDataProvider input(data, size); input.remaining_bytes() != 0;) {
    const Part part = parts[input.ConsumeIntegralInRange<std::size_t>(0, parts.size() - 1)];
    unsigned char &byte = part[input.ConsumeIntegralInRange<std::size_t>(0, part.size() - 1)];
    originals.emplace_back(&byte, std::exchange(byte, input.ConsumeIntegral<unsigned char>()));
  }
  if (is_accepted())
    read_kernels();
  else if (originals.empty())
    std::abort();
  for (; !originals.empty(); originals.pop_back())
    *originals.back().first = originals.back().second;
  return 0;
}
