#include "backends/cpu/stream.hpp"

#include "backends/cpu/command_list.hpp"

#include <cstring>

namespace scythe::backend::cpu {
namespace {

std::byte *keep_copy(Command &command, const void *source, std::size_t bytes,
                     std::size_t alignment) {
  // Room to spare, so that a command can be reused for most kernels without growing.
  constexpr std::size_t granule = 256;
  std::byte *copy =
      command.payload.reserve(round_up(bytes, granule), std::max(alignment, cache_line_bytes));
  if (bytes != 0)
    std::memcpy(copy, source, bytes);
  return copy;
}

class CpuTimestamp final : public Timestamp {
public:
  explicit CpuTimestamp(std::shared_ptr<CommandList> commands)
      : commands_(std::move(commands)),
        ticket_(commands_->append([this](Command &) { return Stamp{nanoseconds_}; })) {}

  std::uint64_t nanoseconds() override {
    commands_->wait(ticket_);
    return *nanoseconds_;
  }

private:
  std::shared_ptr<std::uint64_t> nanoseconds_ = std::make_shared<std::uint64_t>();
  std::shared_ptr<CommandList> commands_;
  Ticket ticket_;
};

class CpuStream final : public Stream {
public:
  explicit CpuStream(Pool &pool) : pool_(pool), commands_(std::make_shared<CommandList>(pool)) {}
  ~CpuStream() override { commands_->wait_for_all(); }

  Ticket launch(const Launch &launch) override {
    const abi::Kernel &host = static_cast<const PreparedKernel *>(launch.kernel)->host;
    return append([&](Command &command) {
      const void *closure =
          keep_copy(command, launch.closure, host.closure_size, host.closure_alignment);
      return KernelRun(launch, closure, command.error, pool_.threads());
    });
  }

  Ticket copy_rows(const RowCopy &copy) override {
    return append([&](Command &) { return Copy{copy}; });
  }

  Ticket fill_rows(const RowFill &fill) override {
    return append([&](Command &command) {
      Fill kept{fill};
      const std::size_t bytes = fill.pattern.size();
      kept.pattern = {keep_copy(command, fill.pattern.data(), bytes, 1), bytes};
      return kept;
    });
  }

  /// All memory is already as near as it can be.
  Ticket prefetch(const void *, std::size_t) override {
    return append([](Command &) { return std::monostate{}; });
  }

  std::unique_ptr<Timestamp> timestamp() override {
    pool_.start();
    return std::make_unique<CpuTimestamp>(commands_);
  }

  bool order_after(Stream &other, Ticket ticket) override {
    if (&other == this || other.is_complete(ticket))
      return true;
    const auto *sibling = dynamic_cast<CpuStream *>(&other);
    // Two pools whose workers waited for each other's commands could deadlock.
    if (sibling == nullptr || &sibling->pool_ != &pool_)
      return false;
    append([&](Command &) { return Dependency{sibling->commands_, ticket}; });
    return true;
  }

  bool is_complete(Ticket ticket) override { return commands_->is_complete(ticket); }
  void wait(Ticket ticket) override { commands_->wait(ticket); }
  std::vector<Error> take_errors() override { return commands_->take_errors(); }

private:
  template <typename MakeWork> Ticket append(MakeWork make_work) {
    pool_.start();
    return commands_->append(make_work);
  }

  Pool &pool_;
  /// Timestamps and other streams may refer to it after this stream has gone.
  std::shared_ptr<CommandList> commands_;
};

} // namespace

std::unique_ptr<Stream> make_stream(Pool &pool) { return std::make_unique<CpuStream>(pool); }

} // namespace scythe::backend::cpu
