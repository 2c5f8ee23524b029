#include "backends/level_zero/channel.hpp"

#include <deque>

namespace scythe::backend::level_zero {
namespace {

bool is_list(NativeHandle handle) { return handle % 2 != 0; }
auto *as_list(NativeHandle handle) {
  return reinterpret_cast<ze_command_list_handle_t>(handle - 1);
}
auto *as_queue(NativeHandle handle) { return reinterpret_cast<ze_command_queue_handle_t>(handle); }

ze_command_queue_desc_t describe_queue(const Session &session, Priority priority) {
  auto description = blank<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  description.ordinal = session.ordinal;
  description.mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS;
  description.priority = priority == Priority::low    ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW
                         : priority == Priority::high ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH
                                                      : ZE_COMMAND_QUEUE_PRIORITY_NORMAL;
  return description;
}

class Immediate final : public Channel {
public:
  Immediate(ze_command_list_handle_t list, bool is_own) : list_(list), is_own_(is_own) {}
  ~Immediate() override {
    if (is_own_)
      ze().CommandListDestroy.attempt(list_);
  }

  NativeHandle handle() const override { return reinterpret_cast<NativeHandle>(list_) + 1; }
  ze_command_list_handle_t begin() override { return list_; }

private:
  const ze_command_list_handle_t list_;
  const bool is_own_;
};

class Batching final : public Channel {
public:
  Batching(Session &session, ze_command_queue_handle_t queue, bool is_own)
      : session_(session), queue_(queue), is_own_(is_own) {}

  ~Batching() override {
    for (const auto *batches : {&running_, &spare_})
      for (const auto [list, fence] : *batches) {
        if (fence != nullptr)
          ze().FenceDestroy.attempt(fence);
        if (list != nullptr)
          ze().CommandListDestroy.attempt(list);
      }
    if (is_own_)
      ze().CommandQueueDestroy.attempt(queue_);
  }

  NativeHandle handle() const override { return reinterpret_cast<NativeHandle>(queue_); }

  ze_command_list_handle_t begin() override {
    auto &[list, fence] = spare_.empty() ? spare_.emplace_back() : spare_.back();
    const ze_command_list_desc_t list_description{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr,
                                                  session_.ordinal, 0};
    const auto fence_description = blank<ze_fence_desc_t>(ZE_STRUCTURE_TYPE_FENCE_DESC);
    if (list == nullptr)
      ze().CommandListCreate(session_.context(), session_.device, &list_description, &list);
    else
      ze().CommandListReset(list);
    if (fence == nullptr)
      ze().FenceCreate(queue_, &fence_description, &fence);
    else
      ze().FenceReset(fence);
    return list;
  }

  void end() override {
    Batch batch = spare_.back();
    ze().CommandListClose(batch.list);
    ze().CommandQueueExecuteCommandLists(queue_, 1, &batch.list, batch.fence);
    running_.push_back(batch);
    spare_.pop_back();
  }

  void retire() override {
    // Only the fence says that the device has done with the list.
    ze().FenceHostSynchronize.attempt(running_.front().fence, UINT64_MAX);
    spare_.push_back(running_.front());
    running_.pop_front();
  }

private:
  struct Batch {
    ze_command_list_handle_t list;
    ze_fence_handle_t fence;
  };

  Session &session_;
  const ze_command_queue_handle_t queue_;
  const bool is_own_;
  std::deque<Batch> running_;
  std::deque<Batch> spare_;
};

} // namespace

std::unique_ptr<Channel> make_immediate_channel(Session &session, Priority priority) {
  const ze_command_queue_desc_t description = describe_queue(session, priority);
  ze_command_list_handle_t list = nullptr;
  ze().CommandListCreateImmediate(session.context(), session.device, &description, &list);
  // Its check of handles takes a new immediate list for a closed one.
  if (has_validation_layer())
    ze().CommandListReset.attempt(list);
  return std::make_unique<Immediate>(list, true);
}

std::unique_ptr<Channel> make_batching_channel(Session &session, Priority priority) {
  const ze_command_queue_desc_t description = describe_queue(session, priority);
  ze_command_queue_handle_t queue = nullptr;
  ze().CommandQueueCreate(session.context(), session.device, &description, &queue);
  return std::make_unique<Batching>(session, queue, true);
}

std::unique_ptr<Channel> borrow_channel(Session &session, NativeHandle handle) {
  if (is_list(handle))
    return std::make_unique<Immediate>(as_list(handle), false);
  return std::make_unique<Batching>(session, as_queue(handle), false);
}

void destroy_queue_or_list(NativeHandle handle) {
  if (is_list(handle))
    ze().CommandListDestroy(as_list(handle));
  else
    ze().CommandQueueDestroy(as_queue(handle));
}

} // namespace scythe::backend::level_zero
