// A device with its streams.
#pragma once

#include <scythe/compat/device_info.hpp>
#include <scythe/compat/error.hpp>
#include <sycl/queue.hpp>

#include <memory>

namespace scythe::compat {

using device_ptr = char *;
using event_ptr = sycl::event *;
using queue_ptr = sycl::queue *;

/// Prints each asynchronous error. It throws a kernel's failure too, because CUDA returns one from
/// the call that waits.
SCYTHE_API void exception_handler(const sycl::exception_list &errors);

/// Queues that are made from now on record times.
SCYTHE_API bool enable_profiling();

/// What the `device_ext` of both faces share. Its copies have the same queues.
class SCYTHE_API Device : public sycl::device {
public:
  /// With queues of its own.
  explicit Device(const sycl::device &device);

  const device_info &facts() const;
  device_info get_device_info() const { return facts(); }
  void get_device_info(device_info &out) const { out = facts(); }

#define SCYTHE_FACT(name)                                                                          \
  auto get_##name() const { return facts().get_##name(); }
  SCYTHE_FACT(major_version)
  SCYTHE_FACT(minor_version)
  SCYTHE_FACT(integrated)
  SCYTHE_FACT(max_clock_frequency)
  SCYTHE_FACT(max_compute_units)
  SCYTHE_FACT(max_work_group_size)
  SCYTHE_FACT(max_sub_group_size)
  SCYTHE_FACT(max_register_size_per_work_group)
  SCYTHE_FACT(global_mem_size)
  SCYTHE_FACT(local_mem_size)
#undef SCYTHE_FACT

  /// In bits.
  int get_mem_base_addr_align() const;
  int get_mem_base_addr_align_in_bytes() const { return get_mem_base_addr_align() / 8; }
  /// A device that cannot tell says that all is free.
  void get_memory_info(std::size_t &free_bytes, std::size_t &total_bytes) const;
  bool is_native_host_atomic_supported() const {
    return has(sycl::aspect::usm_atomic_host_allocations);
  }

  /// The platform's default context, so that ordinary SYCL queues share its memory.
  sycl::context get_context() const;

  // These are made on first use, and stay where they are as long as the device does.
  sycl::queue &in_order_queue() const;
  sycl::queue &out_of_order_queue() const;

  /// The in-order queue, unless `set_default_queue` has named another.
  sycl::queue &chosen_queue() const;
  void set_default_queue(const sycl::queue &queue);

  /// Without `print_errors`, an asynchronous error is thrown by the call that waits.
  queue_ptr make_queue(bool print_errors, bool in_order);
  /// Does not wait. Work that is left still counts for `queues_wait_and_throw`.
  void destroy_queue(queue_ptr &queue);
  void destroy_queue(queue_ptr &&queue) { destroy_queue(queue); }

  void set_saved_queue(queue_ptr queue);
  /// `otherwise` if none is saved.
  queue_ptr saved_queue_or(queue_ptr otherwise) const;

  void queues_wait_and_throw() const;
  /// Waits, and destroys the queues that the program made.
  void reset();

  /// The one `Face` of this device, where `Face::slot` is 0 or 1. It is never destroyed.
  template <typename Face> Face &as() const {
    return static_cast<Face &>(face(
        Face::slot, [](const Device &self) -> Device * { return new Face(self, SameQueues()); }));
  }

  /// For the end of the process. Unlike a wait, it cannot hang on work that is held back.
  void finish();

protected:
  /// Marks the constructor that `as` calls.
  struct SameQueues {};

private:
  Device &face(int slot, Device *(*make)(const Device &)) const;
  bool retire(queue_ptr queue);

  struct State;
  std::shared_ptr<State> state_;
};

inline void destroy_event(event_ptr event) { delete event; }

} // namespace scythe::compat
