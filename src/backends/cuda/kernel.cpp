#include "backends/cuda/kernel.hpp"

#include "backends/cuda/faults.hpp"

#include <algorithm>
#include <cstring>

namespace scythe::backend::cuda {
namespace {

constexpr std::size_t registers_per_block = 64 << 10;
/// The driver keeps a little of a thread's 512 KiB for itself.
constexpr std::size_t max_private_bytes = 511 << 10;
/// A block may have more only if its function has asked for it.
constexpr std::size_t default_shared_bytes = 48 << 10;

/// Registers go to threads eight at a time, and to warps four at a time.
unsigned registers_for(std::size_t threads) {
  return registers_per_block / ((threads + 127) / 128 * 128) / 8 * 8;
}

int attribute_of(FunctionHandle function, FunctionAttribute attribute) {
  int value = 0;
  check(driver().function_get(&value, attribute, function), "inspect a kernel");
  return value;
}

[[noreturn]] void refuse_module(Result result, const std::string &kernel, const char *log) {
  if (result == Result::out_of_memory || is_fault(result))
    fail(result, "load kernel '" + kernel + "'");
  throw Error(Error::Kind::kernel_not_supported, "the NVIDIA driver cannot load kernel '" + kernel +
                                                     "': " + describe(result) + (*log ? "\n" : "") +
                                                     log);
}

/// Where the driver finds each parameter of a launch.
class Parameters {
public:
  Parameters(const Launch &launch, const abi::ErrorRecord *error, std::uint32_t used_words,
             std::span<void *const> globals) {
    std::ranges::copy(launch.global_offset, words_ + abi::ptx_global_offset);
    std::ranges::copy(launch.global_size, words_ + abi::ptx_global_size);
    words_[abi::ptx_error] = to_address(error);

    if (!globals.empty()) {
      many_.resize(std::size(few_) + globals.size());
      list_ = many_.data();
    }
    const void **next = list_;
    *next++ = launch.closure;
    for (unsigned word = 0; word < abi::ptx_word_count; ++word)
      if (used_words >> word & 1)
        *next++ = &words_[word];
    for (void *const &global : globals)
      *next++ = static_cast<const void *>(&global);
  }

  void start_at(const Extent &id) { std::ranges::copy(id, words_ + abi::ptx_first_id); }
  void **list() { return const_cast<void **>(list_); }

private:
  std::uint64_t words_[abi::ptx_word_count]{};
  const void *few_[1 + abi::ptx_word_count]{};
  std::vector<const void *> many_;
  const void **list_ = few_;
};

} // namespace

CudaKernel::CudaKernel(Context &context, const DeviceInfo &device, Allocator &allocator,
                       const abi::Kernel &kernel, std::string_view name, const Code &code,
                       std::vector<void *> globals)
    : context_(context), device_(device), allocator_(&allocator), kernel_(kernel), name_(name),
      code_(code), globals_(std::move(globals)) {
  context_.enter();
  function_ = compile(0);
  descriptor = code.descriptor;
  max_work_group_size = device.max_work_group_size;
  static_local_bytes = code.static_local_bytes;
  private_bytes = attribute_of(function_.handle, FunctionAttribute::local_bytes);
  if (private_bytes > max_private_bytes)
    throw Error(Error::Kind::memory_allocation,
                "kernel '" + name_ + "': it needs " + std::to_string(private_bytes) +
                    " bytes of private memory, and " + device.name + " allows a work-item " +
                    std::to_string(max_private_bytes) + "; keep large arrays in USM or a buffer");
}

CudaKernel::CudaKernel(Context &context, const DeviceInfo &device, FunctionHandle native)
    : context_(context), device_(device), kernel_{}, name_("(native)") {
  context_.enter();
  function_.handle = native;
  max_work_group_size = function_.max_threads =
      attribute_of(native, FunctionAttribute::max_threads);
  static_local_bytes = attribute_of(native, FunctionAttribute::static_shared_bytes);
  private_bytes = attribute_of(native, FunctionAttribute::local_bytes);
}

CudaKernel::~CudaKernel() { context_.enter_to_release(); }

const CudaKernel &CudaKernel::general() const {
  if (!code_.general)
    return *this;
  const std::lock_guard lock(mutex_);
  if (!general_)
    general_ = std::make_unique<CudaKernel>(context_, device_, *allocator_, kernel_, name_,
                                            *code_.general, globals_);
  return *general_;
}

CudaKernel::Function CudaKernel::compile(unsigned max_registers) const {
  char log[2048] = "";
  // The driver would drop the lines that -g left, and a profiler needs them.
  const bool has_lines = std::string_view(code_.ptx).find("\t.loc\t") != std::string_view::npos;
  JitOption options[] = {JitOption::error_log, JitOption::error_log_size, JitOption::line_info,
                         JitOption::max_registers};
  void *values[] = {log, reinterpret_cast<void *>(sizeof log),
                    reinterpret_cast<void *>(std::size_t{has_lines}),
                    reinterpret_cast<void *>(std::size_t{max_registers})};
  ModuleHandle module = nullptr;
  if (const Result result = context_.with_room([&] {
        return driver().module_load(&module, code_.ptx, max_registers ? 4 : 3, options, values);
      });
      result != Result::success)
    refuse_module(result, name_, log);
  Function function{OwnedModule(module)};
  check(driver().module_function(&function.handle, module, code_.entry), "find a kernel");
  function.max_threads = attribute_of(function.handle, FunctionAttribute::max_threads);
  return function;
}

FunctionHandle CudaKernel::function_for(const Extent &block, std::size_t shared_bytes) const {
  const std::size_t threads = block[0] * block[1] * block[2];
  FunctionHandle handle = function_.handle;
  if (threads > function_.max_threads) {
    const std::lock_guard lock(mutex_);
    const unsigned registers = registers_for(threads);
    Function &leaner = leaner_functions_[registers];
    if (!leaner.handle)
      leaner = compile(registers);
    if (threads > leaner.max_threads)
      throw Error(Error::Kind::nd_range,
                  "kernel '" + name_ + "': work-group size " + std::to_string(threads) +
                      " needs more registers than this GPU has; use at most " +
                      std::to_string(leaner.max_threads));
    handle = leaner.handle;
  }
  if (shared_bytes > default_shared_bytes)
    check(driver().function_set(handle, FunctionAttribute::max_shared_bytes,
                                static_cast<int>(device_.local_memory_bytes)),
          "reserve local memory");
  return handle;
}

void CudaKernel::enqueue_native(StreamHandle stream, const Launch &launch) const {
  std::size_t bytes = 0;
  std::memcpy(&bytes, launch.closure, sizeof bytes);
  const void *arguments[] = {reinterpret_cast<void *>(launch_buffer),
                             static_cast<const std::byte *>(launch.closure) + sizeof bytes,
                             reinterpret_cast<void *>(launch_buffer_size), &bytes, nullptr};
  if (static_local_bytes + launch.local_bytes > default_shared_bytes)
    check(driver().function_set(function_.handle, FunctionAttribute::max_shared_bytes,
                                static_cast<int>(device_.local_memory_bytes - static_local_bytes)),
          "reserve local memory");

  const Extent &size = launch.global_size;
  const Extent &block = launch.local_size;
  const Result result =
      driver().launch(function_.handle, size[0] / block[0], size[1] / block[1], size[2] / block[2],
                      block[0], block[1], block[2], launch.local_bytes, stream, nullptr,
                      bytes != 0 ? const_cast<void **>(arguments) : nullptr);
  if (result != Result::success)
    fail(result, "launch a native kernel with " + std::to_string(bytes) + " bytes of arguments");
}

std::size_t CudaKernel::resident_groups(FunctionHandle function, std::size_t group_size,
                                        std::size_t shared_bytes) const {
  int per_multiprocessor = 0;
  check(
      driver().occupancy(&per_multiprocessor, function, static_cast<int>(group_size), shared_bytes),
      "find a kernel's occupancy");
  return std::size_t{device_.compute_units} * per_multiprocessor;
}

FunctionHandle CudaKernel::cooperative_function(std::size_t groups, std::size_t group_size,
                                                std::size_t shared_bytes) const {
  const FunctionHandle usual = function_for({group_size, 1, 1}, shared_bytes);
  if (function_.max_threads >= max_work_group_size ||
      groups <= resident_groups(usual, group_size, shared_bytes))
    return usual;
  return function_for({max_work_group_size, 1, 1}, shared_bytes);
}

std::size_t CudaKernel::max_resident_groups(std::size_t group_size, std::size_t local_bytes) const {
  context_.enter();
  const std::size_t shared_bytes = static_local_bytes + local_bytes;
  const bool is_cooperative = descriptor && descriptor->flags & abi::synchronises_groups;
  return resident_groups(is_cooperative ? cooperative_function(SIZE_MAX, group_size, shared_bytes)
                                        : function_for({group_size, 1, 1}, shared_bytes),
                         group_size, shared_bytes);
}

void CudaKernel::enqueue(StreamHandle stream, const Launch &launch, abi::ErrorRecord *error) const {
  if (!function_.module)
    return enqueue_native(stream, launch);
  if (code_.general && !allocator_->are_apart(code_.pointers_apart, launch.closure))
    return general().enqueue(stream, launch, error);
  Parameters parameters(launch, error, code_.words, globals_);
  const std::size_t shared_bytes = static_local_bytes + launch.local_bytes;
  const auto run = [&](const Extent &grid, const Extent &block) {
    const auto by = [&](auto call, FunctionHandle function, auto... extra) {
      // The driver finds room for private memory at a launch.
      return context_.with_room([&] {
        return call(function, grid[0], grid[1], grid[2], block[0], block[1], block[2], shared_bytes,
                    stream, parameters.list(), extra...);
      });
    };
    const Result result =
        descriptor->flags & abi::synchronises_groups
            ? by(driver().launch_cooperative,
                 cooperative_function(grid[0] * grid[1] * grid[2], block[0] * block[1] * block[2],
                                      shared_bytes))
            : by(driver().launch, function_for(block, shared_bytes), nullptr);
    if (result != Result::success)
      fail(result, "launch kernel '" + name_ + "'");
  };

  const Extent &size = launch.global_size;
  if (kernel_.kind == abi::KernelKind::single_task)
    return run({1, 1, 1}, {1, 1, 1});
  if (kernel_.kind == abi::KernelKind::nd_range) {
    const Extent &block = launch.local_size;
    return run({size[0] / block[0], size[1] / block[1], size[2] / block[2]}, block);
  }

  Extent repeats{1, 1, 1};
  repeats[abi::ptx_repeated_axis(kernel_.dimensions)] = code_.items_per_thread;
  const auto [block, span, blocks] = shape_range(size, repeats, abi::ptx_range_block_size, device_);
  const Extent &limit = device_.max_group_count;
  for (std::size_t z = 0; z < blocks[2]; z += limit[2])
    for (std::size_t y = 0; y < blocks[1]; y += limit[1])
      for (std::size_t x = 0; x < blocks[0]; x += limit[0]) {
        parameters.start_at({x * span[0], y * span[1], z * span[2]});
        run({std::min(blocks[0] - x, limit[0]), std::min(blocks[1] - y, limit[1]),
             std::min(blocks[2] - z, limit[2])},
            block);
      }
}

} // namespace scythe::backend::cuda
