// Command lists and queues.
#pragma once

#include "ze_driver/context.hpp"
#include "ze_driver/engine.hpp"

namespace scythe::ze {

inline constexpr std::size_t max_pattern_bytes = 1 << 16;

/// The last three arguments of most commands.
struct Synchronisation {
  ze_event_handle_t signal = nullptr;
  std::uint32_t wait_count = 0;
  ze_event_handle_t *waits = nullptr;
};

struct Queue : Engine {
  using Handle = ze_command_queue_handle_t;
  using Engine::Engine;
};

class CommandList {
public:
  using Handle = ze_command_list_handle_t;

  /// It is immediate if it has an engine.
  CommandList(Device &device, std::unique_ptr<Engine> engine)
      : device_(device), engine_(std::move(engine)) {}

  Device &device() const { return device_; }
  Engine *engine() const { return engine_.get(); }

  void append(Command command, Synchronisation synchronisation);
  void close() { is_closed_ = !engine_; }
  void reset();
  /// Refuses unless it can be given to a queue.
  const Commands &recorded() const;

private:
  Device &device_;
  const std::unique_ptr<Engine> engine_;
  Commands commands_;
  bool is_closed_ = false;
};

// The commands that are defined elsewhere.
void fill_transfers(ze_command_list_dditable_t &table);
void fill_launches(ze_command_list_dditable_t &table);

} // namespace scythe::ze
