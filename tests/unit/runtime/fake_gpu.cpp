#include "fake_gpu.hpp"

#include "backends/cpu/discover.hpp"

#include <condition_variable>
#include <cstring>
#include <deque>
#include <functional>
#include <thread>

namespace scythe::backend {
namespace {

using test::fake;

struct FakeKernel : Kernel {
  explicit FakeKernel(const abi::Kernel &source) : source(source) { ++fake.kernels; }
  ~FakeKernel() override { --fake.kernels; }

  abi::Kernel source;
};

class FakeStream final : public Stream {
public:
  explicit FakeStream(bool can_follow) : can_follow_(can_follow) {}
  ~FakeStream() override { push(nullptr); }

  Ticket launch(const Launch &launch) override {
    const abi::Kernel &kernel = static_cast<const FakeKernel *>(launch.kernel)->source;
    const auto *bytes = static_cast<const std::byte *>(launch.closure);
    return push([entry = kernel.entry, closure = std::vector(bytes, bytes + kernel.closure_size)] {
      entry(closure.data());
    });
  }

  Ticket copy_rows(const RowCopy &copy) override {
    fake.bytes_copied += copy.bytes * copy.to.count();
    return push([=] {
      for (std::size_t row = 0; row < copy.to.count(); ++row)
        std::memcpy(copy.destination_of(row), copy.source_of(row), copy.bytes);
    });
  }

  Ticket fill_rows(const RowFill &fill) override {
    return push([=, bytes = std::vector(fill.pattern.begin(), fill.pattern.end())] {
      for (std::size_t row = 0; row < fill.rows.count(); ++row) {
        auto *next = static_cast<std::byte *>(fill.destination) + fill.rows.offset_of(row);
        for (std::size_t i = 0; i < fill.count; ++i)
          next = std::ranges::copy(bytes, next).out;
      }
    });
  }

  Ticket prefetch(const void *, std::size_t) override {
    throw Error(Error::Kind::invalid, "the fake GPU cannot prefetch");
  }
  std::unique_ptr<Timestamp> timestamp() override {
    throw Error(Error::Kind::invalid, "the fake GPU has no clock");
  }

  bool order_after(Stream &other, Ticket ticket) override {
    const auto *peer = dynamic_cast<FakeStream *>(&other);
    if (!can_follow_ || peer == nullptr)
      return false;
    push([state = peer->state_, ticket] { state->wait(ticket); });
    return true;
  }

  bool is_complete(Ticket ticket) override { return state_->completed >= ticket; }
  void wait(Ticket ticket) override { state_->wait(ticket); }
  std::vector<Error> take_errors() override { return {}; }

private:
  /// Shared with the streams that follow this one, which may outlive it.
  struct State {
    void wait(Ticket ticket) const {
      for (Ticket seen = completed; seen < ticket; seen = completed)
        completed.wait(seen);
    }
    std::atomic<Ticket> completed = 0;
  };

  /// An empty job ends the thread.
  Ticket push(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    has_jobs_.notify_one();
    return ++submitted_;
  }

  std::function<void()> pop() {
    std::unique_lock lock(mutex_);
    has_jobs_.wait(lock, [this] { return !jobs_.empty(); });
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  const bool can_follow_;
  const std::shared_ptr<State> state_ = std::make_shared<State>();
  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::deque<std::function<void()>> jobs_;
  Ticket submitted_ = 0;
  std::jthread thread_{[this] {
    while (const std::function<void()> job = pop()) {
      job();
      ++state_->completed;
      state_->completed.notify_all();
    }
  }};
};

class FakeGpu final : public Device {
public:
  FakeGpu(std::string name, bool can_follow) : can_follow_(can_follow) {
    info_.type = DeviceType::gpu;
    info_.name = std::move(name);
    info_.max_closure_bytes = 4096;
    info_.max_work_group_size = 1024;
    info_.max_local_size = {1024, 1024, 64};
    info_.max_group_count = {1 << 30, 65535, 65535};
    info_.sub_group_sizes = {32};
  }

  const DeviceInfo &info() const override { return info_; }
  std::unique_ptr<Stream> create_stream(Priority) override {
    return std::make_unique<FakeStream>(can_follow_);
  }

  std::uint64_t free_memory_bytes() override { return 0; }
  void *allocate(MemoryKind, std::size_t bytes, std::size_t alignment) override {
    ++fake.allocations;
    return std::memset(std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment), 0xcd,
                       bytes);
  }
  void deallocate(MemoryKind, void *address, std::size_t) override {
    std::free(address);
    --fake.allocations;
  }
  void *address_of(const abi::DeviceGlobal &global) override { return global.host_address; }

  std::unique_ptr<Kernel> prepare(const abi::Kernel &source, std::string_view,
                                  std::span<const KernelRegistration> registrations) override {
    fake.registrations_offered = registrations.size();
    auto kernel = std::make_unique<FakeKernel>(source);
    kernel->descriptor = registrations.empty() ? nullptr : &registrations.front().descriptor();
    kernel->max_work_group_size = info_.max_work_group_size;
    return kernel;
  }
  void forget(const abi::ModuleDescriptor &) override { ++fake.forgotten_modules; }

private:
  const bool can_follow_;
  DeviceInfo info_;
};

template <int DeviceCount, bool CanFollow> Platform discover_fakes() {
  ++fake.discoveries;
  Platform platform;
  for (int i = 0; i < DeviceCount; ++i)
    platform.devices.push_back(std::make_unique<FakeGpu>("Fake " + std::to_string(i), CanFollow));
  return platform;
}

Platform fail_to_discover() { throw Error(Error::Kind::runtime, "the driver is broken"); }

} // namespace

std::span<const Backend> all_backends() {
  static constexpr Backend table[] = {
      {"level_zero", only<fail_to_discover>, false, true},
      {"cuda", only<discover_fakes<2, true>>, false, true},
      {"opencl", only<discover_fakes<1, false>>, false, true},
      {"native_cpu", only<discover_cpu>, true, false},
  };
  return table;
}

} // namespace scythe::backend
