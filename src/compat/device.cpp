#include <scythe/compat/device.hpp>

#include <scythe/compat/device_manager.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <sycl/info/extensions.hpp>
#include <sycl/platform.hpp>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <optional>

namespace scythe::compat {
namespace {

std::atomic<bool> profiles = false;

void throw_first(const sycl::exception_list &errors) {
  if (errors.size() != 0)
    std::rethrow_exception(*errors.begin());
}

sycl::queue new_queue(const Device &device, bool print_errors, bool in_order) {
  const sycl::property::queue::in_order ordered;
  const sycl::property::queue::enable_profiling timed;
  using List = sycl::property_list;
  const List properties = in_order ? (profiles ? List{ordered, timed} : List{ordered})
                                   : (profiles ? List{timed} : List{});
  return sycl::queue(device.get_context(), device, print_errors ? exception_handler : throw_first,
                     properties);
}

enum class Role { standing, created, destroyed };

struct Stream {
  sycl::queue queue;
  Role role;
};

} // namespace

struct Device::State {
  std::once_flag described;
  std::optional<device_info> facts;

  // Launches read these without the lock.
  std::atomic<queue_ptr> in_order = nullptr, out_of_order = nullptr, chosen = nullptr;
  std::atomic<queue_ptr> saved = nullptr;
  std::atomic<Device *> faces[2] = {};

  std::mutex mutex;
  /// Shared, so that a thread can wait for one while another destroys it.
  std::vector<std::shared_ptr<Stream>> streams;

  queue_ptr add(sycl::queue queue, Role role) {
    return &streams.emplace_back(std::make_shared<Stream>(Stream{std::move(queue), role}))->queue;
  }

  template <typename T, typename Make> T &once(std::atomic<T *> &slot, const Make &make) {
    if (T *ready = slot)
      return *ready;
    const std::lock_guard lock(mutex);
    if (slot == nullptr)
      slot = make();
    return *slot;
  }

  /// Also forgets the destroyed ones that have finished, whose errors are delivered by the caller.
  std::vector<std::shared_ptr<Stream>> sweep() {
    const std::lock_guard lock(mutex);
    std::vector<std::shared_ptr<Stream>> all = streams;
    std::erase_if(streams, [](const std::shared_ptr<Stream> &stream) {
      return stream->role == Role::destroyed && stream->queue.khr_empty();
    });
    return all;
  }
};

void exception_handler(const sycl::exception_list &errors) {
  std::exception_ptr kernel_failure;
  for (const std::exception_ptr &error : errors) {
    try {
      std::rethrow_exception(error);
    } catch (const sycl::exception &caught) {
      std::cerr << "Caught asynchronous SYCL exception:\n" << caught.what() << '\n';
      if (caught.code() == sycl::errc::kernel && !kernel_failure)
        kernel_failure = error;
    }
  }
  if (kernel_failure)
    std::rethrow_exception(kernel_failure);
}

bool enable_profiling() { return profiles = true; }

Device::Device(const sycl::device &device)
    : sycl::device(device), state_(std::make_shared<State>()) {}

const device_info &Device::facts() const {
  std::call_once(state_->described, [&] { state_->facts.emplace(*this); });
  return *state_->facts;
}

int Device::get_mem_base_addr_align() const {
  return static_cast<int>(get_info<sycl::info::device::mem_base_addr_align>());
}

void Device::get_memory_info(std::size_t &free_bytes, std::size_t &total_bytes) const {
  total_bytes = get_global_mem_size();
  free_bytes = has(sycl::aspect::ext_intel_free_memory)
                   ? get_info<sycl::ext::intel::info::device::free_memory>()
                   : total_bytes;
}

sycl::context Device::get_context() const { return get_platform().khr_get_default_context(); }

sycl::queue &Device::in_order_queue() const {
  return state_->once(state_->in_order,
                      [&] { return state_->add(new_queue(*this, true, true), Role::standing); });
}

sycl::queue &Device::out_of_order_queue() const {
  return state_->once(state_->out_of_order,
                      [&] { return state_->add(new_queue(*this, true, false), Role::standing); });
}

sycl::queue &Device::chosen_queue() const {
  sycl::queue *const chosen = state_->chosen;
  return chosen != nullptr ? *chosen : in_order_queue();
}

void Device::set_default_queue(const sycl::queue &queue) {
  chosen_queue().wait_and_throw();
  const std::lock_guard lock(state_->mutex);
  if (sycl::queue *const earlier = state_->chosen)
    *earlier = queue;
  else
    state_->chosen = state_->add(queue, Role::standing);
}

queue_ptr Device::make_queue(bool print_errors, bool in_order) {
  sycl::queue queue = new_queue(*this, print_errors, in_order);
  const std::lock_guard lock(state_->mutex);
  return state_->add(std::move(queue), Role::created);
}

bool Device::retire(queue_ptr queue) {
  {
    const std::lock_guard lock(state_->mutex);
    const auto found = std::ranges::find(state_->streams, queue,
                                         [](const auto &stream) { return &stream->queue; });
    if (found == state_->streams.end() || (*found)->role != Role::created)
      return false;
    (*found)->role = Role::destroyed;
  }
  state_->saved.compare_exchange_strong(queue, nullptr);
  state_->sweep();
  return true;
}

void Device::destroy_queue(queue_ptr &queue) {
  // CUDA destroys a stream whichever device is current.
  bool found = retire(queue);
  for (unsigned id = 0; !found && id < device_count(); ++id)
    found = device_at(id).retire(queue);
  queue = nullptr;
}

void Device::set_saved_queue(queue_ptr queue) { state_->saved = queue; }

queue_ptr Device::saved_queue_or(queue_ptr otherwise) const {
  sycl::queue *const saved = state_->saved;
  return saved != nullptr ? saved : otherwise;
}

void Device::queues_wait_and_throw() const {
  const auto streams = state_->sweep();
  for (const auto &stream : streams)
    stream->queue.wait();
  for (const auto &stream : streams)
    stream->queue.throw_asynchronous();
}

void Device::reset() {
  const auto streams = state_->sweep();
  for (const auto &stream : streams)
    stream->queue.wait();
  state_->saved = nullptr;
  const std::lock_guard lock(state_->mutex);
  if (sycl::queue *const chosen = state_->chosen.exchange(nullptr))
    *chosen = new_queue(*this, true, true);
  std::erase_if(state_->streams, [](const auto &stream) { return stream->role != Role::standing; });
}

Device &Device::face(int slot, Device *(*make)(const Device &)) const {
  return state_->once(state_->faces[slot], [&] { return make(*this); });
}

void Device::finish() {
  for (const auto &stream : state_->sweep()) {
    sycl::queue &queue = stream->queue;
    try {
      // A destructor waits for all that it safely can, and later ones may still use the queue.
      if (queue.khr_empty())
        queue.throw_asynchronous();
      else
        queue = new_queue(*this, true, queue.is_in_order());
    } catch (const std::exception &error) {
      report(error, default_error);
    }
  }
}

} // namespace scythe::compat
