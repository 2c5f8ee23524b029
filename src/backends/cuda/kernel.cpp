#include "backends/cuda/kernel.hpp"

#include "backends/cuda/faults.hpp"

#include <algorithm>
#include <cstring>

namespace scythe::backend::cuda {
namespace {

constexpr std::size_t registers_per_block = 64 << 10;
constexpr unsigned max_registers_per_thread = 255;
/// So many on a multiprocessor can have 64 registers each, and the driver aims at 32.
constexpr std::size_t roomy_threads = 1024;
/// The driver keeps a little of a thread's 512 KiB for itself.
constexpr std::size_t max_private_bytes = 511 << 10;
/// A block may have more only if its function has asked for it.
constexpr std::size_t default_shared_bytes = 48 << 10;

/// Registers go to threads eight at a time, and to warps four at a time.
unsigned registers_for(std::size_t threads) {
  return registers_per_block / ((threads + 127) / 128 * 128) / 8 * 8;
}

/// Unlike the driver's option, this also counts where the kernel has bounds on its block.
std::string with_registers(std::string ptx, unsigned registers) {
  constexpr std::string_view end_of_parameters = "\n)\n";
  if (const std::size_t at = ptx.find(end_of_parameters, ptx.find(".entry "));
      at != std::string::npos)
    ptx.insert(at + end_of_parameters.size(), ".maxnreg " + std::to_string(registers) + "\n");
  return ptx;
}

int attribute_of(FunctionHandle function, FunctionAttribute attribute) {
  int value = 0;
  check(driver().function_get(&value, attribute, function), "inspect a kernel");
  return value;
}

/// Only for a kernel without private arrays.
bool spills(FunctionHandle function) {
  return attribute_of(function, FunctionAttribute::local_bytes) != 0;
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
  descriptor = code.descriptor;
  max_work_group_size = device.max_work_group_size;
  static_local_bytes = code.static_local_bytes;
  if (loads_in_loop())
    return;
  function_ = compile(code_.ptx);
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

CudaKernel::Function CudaKernel::compile(const char *ptx, unsigned max_registers) const {
  context_.enter();
  char log[2048] = "";
  // The driver would drop the lines that -g left, and a profiler needs them.
  const bool has_lines = std::string_view(ptx).find("\t.loc\t") != std::string_view::npos;
  JitOption options[] = {JitOption::error_log, JitOption::error_log_size, JitOption::line_info,
                         JitOption::max_registers};
  void *values[] = {log, reinterpret_cast<void *>(sizeof log),
                    reinterpret_cast<void *>(std::size_t{has_lines}),
                    reinterpret_cast<void *>(std::size_t{max_registers})};
  ModuleHandle module = nullptr;
  if (const Result result = context_.with_room([&] {
        return driver().module_load(&module, ptx, max_registers ? 4 : 3, options, values);
      });
      result != Result::success)
    refuse_module(result, name_, log);
  Function function{OwnedModule(module)};
  check(driver().module_function(&function.handle, module, code_.entry), "find a kernel");
  function.max_threads = attribute_of(function.handle, FunctionAttribute::max_threads);
  return function;
}

const CudaKernel::Function &CudaKernel::usual() const {
  if (loads_in_loop()) {
    const std::lock_guard lock(mutex_);
    if (!function_.handle)
      function_ = compile(code_.ptx);
  }
  return function_;
}

CudaKernel::Function CudaKernel::compile_roomy(unsigned registers) const {
  if (const char *ptx = code_.small_launch_ptx())
    if (Function function = compile(with_registers(ptx, registers).c_str());
        !spills(function.handle))
      return function;
  return compile(with_registers(code_.ptx, registers).c_str());
}

FunctionHandle CudaKernel::roomy_function(std::size_t groups, std::size_t group_size) const {
  if (!loads_in_loop())
    return nullptr;
  const std::size_t groups_per_unit = (groups - 1) / device_.compute_units + 1;
  const std::size_t padded_size = (group_size + 31) / 32 * 32;
  if (groups_per_unit > roomy_threads / padded_size)
    return nullptr;
  const std::size_t threads = groups_per_unit * padded_size;
  const unsigned registers = std::min(registers_for(threads), max_registers_per_thread);
  const std::lock_guard lock(mutex_);
  if (!function_.handle && !roomy_function_.handle) {
    Function function = compile_roomy(registers);
    // It is better for groups to take turns than to spill.
    if (groups_per_unit > 1 && spills(function.handle))
      return nullptr;
    roomy_function_ = std::move(function);
    roomy_registers_ = registers;
  }
  const bool fits = registers >= roomy_registers_ || threads <= roomy_function_.max_threads;
  return fits ? roomy_function_.handle : nullptr;
}

FunctionHandle CudaKernel::usual_function(std::size_t group_size) const {
  if (const Function &function = usual(); group_size <= function.max_threads)
    return function.handle;
  const std::lock_guard lock(mutex_);
  const unsigned registers = registers_for(group_size);
  Function &leaner = leaner_functions_[registers];
  if (!leaner.handle)
    leaner = compile(code_.ptx, registers);
  if (group_size > leaner.max_threads)
    throw Error(Error::Kind::nd_range, "kernel '" + name_ + "': work-group size " +
                                           std::to_string(group_size) +
                                           " needs more registers than this GPU has; use at most " +
                                           std::to_string(leaner.max_threads));
  return leaner.handle;
}

FunctionHandle CudaKernel::function_for(std::size_t groups, std::size_t group_size,
                                        std::size_t shared_bytes) const {
  FunctionHandle handle = roomy_function(groups, group_size);
  if (!handle)
    handle = usual_function(group_size);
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
  const FunctionHandle first = function_for(SIZE_MAX, group_size, shared_bytes);
  if (function_.max_threads >= max_work_group_size ||
      groups <= resident_groups(first, group_size, shared_bytes))
    return first;
  return function_for(SIZE_MAX, max_work_group_size, shared_bytes);
}

std::size_t CudaKernel::max_resident_groups(std::size_t group_size, std::size_t local_bytes) const {
  context_.enter();
  const std::size_t shared_bytes = static_local_bytes + local_bytes;
  const bool is_cooperative = descriptor && descriptor->flags & abi::synchronises_groups;
  return resident_groups(is_cooperative ? cooperative_function(SIZE_MAX, group_size, shared_bytes)
                                        : function_for(SIZE_MAX, group_size, shared_bytes),
                         group_size, shared_bytes);
}

void CudaKernel::enqueue(StreamHandle stream, const Launch &launch, abi::ErrorRecord *error) const {
  if (!code_.ptx)
    return enqueue_native(stream, launch);
  if (code_.general && !(code_.finds_pointers_aligned(launch.closure) &&
                         allocator_->are_apart(code_.pointers_apart, launch.closure)))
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
    const std::size_t groups = grid[0] * grid[1] * grid[2];
    const std::size_t group_size = block[0] * block[1] * block[2];
    const Result result =
        descriptor->flags & abi::synchronises_groups
            ? by(driver().launch_cooperative,
                 cooperative_function(groups, group_size, shared_bytes))
            : by(driver().launch, function_for(groups, group_size, shared_bytes), nullptr);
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
