// What the copies of one `sycl::queue` share.
#pragma once

#include "runtime/devices/context.hpp"
#include "runtime/graph/lane.hpp"
#include "runtime/memory/scratch.hpp"

namespace scythe::runtime {

class ModifiableGraph;
class NativeObject;

class Queue : public std::enable_shared_from_this<Queue> {
public:
  Queue(std::shared_ptr<Context> context, Device &device, const sycl::async_handler &on_error,
        const sycl::property_list &properties, std::unique_ptr<backend::Stream> adopted = nullptr);
  /// Waits for what the device has been given, and delivers its errors. Host tasks may be waiting
  /// for the caller, so they and their successors are left to end by themselves, or at exit.
  ~Queue();

  /// The native stream that was adopted is the queue's for just as long as it lives.
  void hold(std::shared_ptr<NativeObject> stream) { native_ = std::move(stream); }

  const std::shared_ptr<Context> &context() const { return context_; }
  Device &device() const { return lane_->device(); }
  const sycl::property_list &properties() const { return properties_; }
  Lane &lane() const { return *lane_; }
  Scratch &scratch() { return scratch_; }

  /// That of an ordinary command.
  Sequence sequence() const { return sequence_; }

  /// The graph that it is recording to, if any. Takes no lock for a queue that is executing.
  std::shared_ptr<ModifiableGraph> recorder() { return may_record_ ? find_recorder() : nullptr; }
  /// False, having done nothing, if it is recording already.
  bool begin_recording(std::weak_ptr<ModifiableGraph> graph);
  void end_recording();

private:
  std::shared_ptr<ModifiableGraph> find_recorder();

  std::shared_ptr<Context> context_;
  std::shared_ptr<NativeObject> native_;
  sycl::property_list properties_;
  Sequence sequence_;
  std::shared_ptr<Lane> lane_;
  Scratch scratch_;

  std::atomic<bool> may_record_ = false;
  std::mutex recorder_mutex_;
  std::weak_ptr<ModifiableGraph> recorder_;
};

} // namespace scythe::runtime
