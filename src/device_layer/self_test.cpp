#include "device_layer/self_test.hpp"

#include "device_layer/library.hpp"
#include "device_layer/self_test/values.hpp"

#include <sycl/usm.hpp>

#include <dlfcn.h>
#include <filesystem>
#include <numeric>

namespace scythe::layer {
namespace {

std::string library_beside_runtime() {
  Dl_info runtime{};
  dladdr(reinterpret_cast<const void *>(&library_beside_runtime), &runtime);
  return std::filesystem::path(runtime.dli_fname).replace_filename("libscythe_self_test.so");
}

} // namespace

void self_test(Queue &queue, const std::string &library) {
  constexpr std::size_t count = 128 * self_test_group_size;
  constexpr std::uint32_t start = 1000;
  std::uint32_t salt = 0x5c17'4e00;

  Library kernels(queue.device, library);
  std::vector<std::uint32_t> inputs(count);
  std::vector<std::uint32_t> results(count);
  std::iota(inputs.begin(), inputs.end(), 1);

  sycl::queue &commands = queue.commands;
  const auto release = [&](std::uint32_t *memory) {
    runtime::print_errors_of("after the self-test", [&] { sycl::free(memory, commands); });
  };
  const std::unique_ptr<std::uint32_t, decltype(release)> memory(
      sycl::malloc_device<std::uint32_t>(2 * count, commands), release);
  if (!memory)
    refuse(SCYTHE_ERROR_OUT_OF_MEMORY, queue.device.title(), " has no room for the test");
  std::uint32_t *sums = memory.get() + count;

  commands.copy(inputs.data(), memory.get(), count);
  commands.fill(sums, start, count);
  kernels.bind("inputs", memory.get());
  void *const arguments[] = {static_cast<void *>(&sums), &salt};
  kernels.launch(queue, kernels.find_kernel("exchange"), count, arguments);
  commands.copy(sums, results.data(), count);
  commands.wait_and_throw();

  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t expected =
        start + self_test_value(inputs[index ^ (self_test_group_size - 1)], salt);
    if (results[index] != expected)
      refuse(SCYTHE_ERROR_DEVICE, queue.device.title(), " gives ", results[index], " for value ",
             index, ", which should be ", expected, "; its driver or hardware is at fault");
  }
}

} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_self_test(scythe_queue queue) {
  return guarded(__func__, [&] { self_test(Queues::at(queue), library_beside_runtime()); });
}
