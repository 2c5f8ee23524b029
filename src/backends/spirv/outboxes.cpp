#include "backends/spirv/outboxes.hpp"

#include "backends/spirv/print_log.hpp"

#include <bit>
#include <cstdio>
#include <cstring>
#include <utility>

namespace scythe::backend::spirv {
namespace {

constexpr std::size_t bytes_with_log = 8 << 20;
constexpr std::size_t max_lent_bytes = 64 << 20;
constexpr std::size_t max_loans = 256;

void read_outbox(const abi::SpirvOutbox &outbox, const std::string &kernel,
                 std::vector<Error> &errors) {
  const auto *log = reinterpret_cast<const std::uint64_t *>(&outbox + 1);
  print_log({log, std::min<std::size_t>(outbox.log_size, outbox.log_capacity)}, stdout);
  if (outbox.log_overflowed)
    std::fprintf(stderr, "scythe: kernel '%s' printed more than %zu MiB; the rest is lost\n",
                 kernel.c_str(), bytes_with_log >> 20);
  if (const abi::ErrorRecord &error = outbox.error; error.raised)
    errors.emplace_back(
        Error::Kind::kernel,
        "kernel '" + kernel +
            "': " + std::string(error.message, strnlen(error.message, sizeof error.message)));
}

} // namespace

Outboxes::~Outboxes() {
  claim(0);
  for (const Box &box : lent_)
    spare_.emplace(box.bytes, box.memory);
  for (const auto &[bytes, memory] : spare_)
    device_.deallocate(MemoryKind::shared, memory, bytes);
}

void *Outboxes::take_memory(std::size_t bytes) {
  if (const auto spare = spare_.extract(bytes))
    return spare.mapped();
  void *memory = device_.allocate(MemoryKind::shared, bytes, abi::spirv_alignment);
  if (!memory)
    throw Error(Error::Kind::memory_allocation,
                device_.info().name + " has no room for a launch's errors and output");
  return memory;
}

Loan Outboxes::lend(const std::string &kernel, bool has_log, std::span<const std::byte> closure,
                    std::size_t scratch_bytes) {
  // The launch that had it was never enqueued.
  if (latest_.memory)
    spare_.emplace(latest_.bytes, std::exchange(latest_.memory, nullptr));

  const std::size_t outbox_bytes =
      has_log ? bytes_with_log : std::bit_ceil(sizeof(abi::SpirvOutbox));
  const auto room_for = [](std::size_t size) {
    return size == 0 ? 0 : std::bit_ceil(std::max<std::size_t>(size, abi::spirv_alignment));
  };
  const std::size_t bytes = outbox_bytes + room_for(closure.size()) + room_for(scratch_bytes);
  latest_ = {take_memory(bytes), bytes, kernel};
  std::byte *copy = static_cast<std::byte *>(latest_.memory) + outbox_bytes;
  std::ranges::copy(closure, copy);
  std::byte *scratch = copy + room_for(closure.size());
  std::memset(scratch, 0, scratch_bytes);
  auto *outbox = new (latest_.memory) abi::SpirvOutbox{};
  outbox->log_capacity = (outbox_bytes - sizeof *outbox) / sizeof(std::uint64_t);
  return {outbox, copy, scratch};
}

void Outboxes::claim(Ticket ticket) {
  if (!latest_.memory)
    return;
  latest_.ticket = ticket;
  lent_bytes_ += latest_.bytes;
  lent_.push_back(std::exchange(latest_, {}));
}

Ticket Outboxes::overdue() const {
  const bool is_full = lent_.size() >= max_loans || lent_bytes_ >= max_lent_bytes;
  return is_full ? lent_[lent_.size() / 2].ticket : 0;
}

void Outboxes::collect(Ticket completed, std::vector<Error> &errors) {
  for (; !lent_.empty() && lent_.front().ticket <= completed; lent_.pop_front()) {
    const Box &box = lent_.front();
    read_outbox(*static_cast<const abi::SpirvOutbox *>(box.memory), box.kernel, errors);
    lent_bytes_ -= box.bytes;
    spare_.emplace(box.bytes, box.memory);
  }
}

} // namespace scythe::backend::spirv
