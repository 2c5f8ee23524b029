// What the copies and reinterpretations of one `sycl::buffer` share.
#pragma once

#include "runtime/memory/storage.hpp"

namespace scythe::runtime {

class NativeObject;

class Buffer {
public:
  using Receiver = std::function<void(const void *)>;

  Buffer(std::size_t bytes, sycl::detail::BufferSource source, sycl::property_list properties);
  /// A sub-buffer, which delays its parent's write-back for as long as it lives.
  Buffer(std::shared_ptr<Buffer> parent, Region region);
  /// Blocks if the buffer was given the user's memory, or has somewhere to write back to.
  ~Buffer();

  const std::shared_ptr<Storage> &storage() const { return storage_; }
  Region region() const { return region_; }
  bool is_sub_buffer() const { return parent_ != nullptr; }
  const sycl::property_list &properties() const { return properties_; }

  /// An empty receiver drops the final contents.
  void set_final_data(Receiver receiver);
  void set_write_back(bool enabled);
  bool writes_back() const {
    return (writes_back_ && receiver_) || (parent_ && parent_->writes_back());
  }

  /// Waits until the contents are on the lane's device, where the user may then change them.
  void bring_to(Lane &lane);
  /// Makes native memory of the lane's device the storage of a new buffer. It has the first
  /// contents once `available` completes, and gets the last. `mirror` is null if it is an address.
  void adopt(std::uintptr_t memory, std::shared_ptr<Mirror> mirror, std::shared_ptr<Lane> lane,
             Event available);
  /// That memory is the buffer's for just as long as it lives.
  void hold(std::shared_ptr<NativeObject> memory) { native_ = std::move(memory); }
  /// That device, or null.
  Device *lender() const { return lender_ ? &lender_->device() : nullptr; }

private:
  void spare_source();
  void return_to_lender();
  void finish();

  /// First, so that it is released last.
  std::shared_ptr<NativeObject> native_;
  std::shared_ptr<Buffer> parent_;
  Region region_;
  sycl::property_list properties_;
  bool borrows_memory_ = false;
  bool writes_back_ = true;
  Receiver receiver_;
  std::shared_ptr<Storage> storage_;
  std::shared_ptr<Lane> lender_;
};

} // namespace scythe::runtime
