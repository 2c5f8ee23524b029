// What the copies of one buffer accessor share.
#pragma once

#include "runtime/graph/host_hold.hpp"
#include "runtime/memory/buffer.hpp"

#include <optional>

namespace scythe::runtime {

class Access : public std::enable_shared_from_this<Access> {
public:
  Access(const Buffer &buffer, Use use, bool is_on_host, sycl::property_list properties)
      : storage_(buffer.storage()), use_(use),
        causes_write_back_(use.writes && buffer.writes_back()), is_on_host_(is_on_host),
        properties_(std::move(properties)) {}

  Storage &storage() const { return *storage_; }
  const std::shared_ptr<Storage> &shared_storage() const { return storage_; }
  bool causes_write_back() const { return causes_write_back_; }
  const Use &use() const { return use_; }
  bool is_on_host() const { return is_on_host_; }
  const sycl::property_list &properties() const { return properties_; }

  void *address_at(Place place) const {
    return storage_->replicas().address_at(place) + use_.region.offset;
  }

  /// Makes it a host accessor: waits for the data, then keeps commands away while it lives.
  void hold(std::shared_ptr<Buffer> buffer);
  bool holds_buffer() const { return hold_.has_value(); }

  // A public accessor has room for only a plain pointer. Together they own one reference.
  void retain();
  void release();

private:
  std::shared_ptr<Storage> storage_;
  Use use_;
  bool causes_write_back_;
  bool is_on_host_;
  sycl::property_list properties_;

  // In this order: the buffer's write-back waits for the hold to end.
  std::shared_ptr<Buffer> held_buffer_;
  std::optional<HostHold> hold_;

  std::atomic<std::size_t> accessors_ = 0;
  std::shared_ptr<Access> self_;
};

} // namespace scythe::runtime
