// Orders the commands that use one buffer, and keeps its replicas coherent.
#pragma once

#include "runtime/graph/lane.hpp"
#include "runtime/memory/replicas.hpp"
#include "runtime/memory/window.hpp"

namespace scythe::runtime {

class Mirror;

/// What a command does with a buffer or sub-buffer.
struct Use {
  Region region;
  /// False if the command overwrites the whole region.
  bool needs_contents = true;
  bool writes = false;
};

/// Shared by a buffer, its sub-buffers and its accessors. Its memory outlasts its last command.
class Storage : public std::enable_shared_from_this<Storage> {
public:
  Storage(std::size_t bytes, sycl::detail::BufferSource source);
  ~Storage();

  std::size_t bytes() const { return bytes_; }
  Replicas &replicas() { return *replicas_; }

  /// Starts to bring to the host whatever is only on a twin device, which is about to leave.
  static void evacuate(Place twin);

  /// All that hold the contents too, at most one for each device.
  std::vector<std::shared_ptr<Mirror>> mirrors;
  std::mutex mirror_mutex;

  /// Guards all that follows, in every storage, so that a command joins its buffers in one step.
  static std::unique_lock<std::mutex> lock_all();

  /// Starts the transfers that `use` needs, and adds what it must wait for to `dependencies`.
  /// `lane` is of the device at `place`, and may be null for the host.
  void prepare(const Use &use, Place place, Lane *lane, Events &dependencies);
  void record(const Use &use, Place place, const Event &event);

  /// For a constructor that has filled the host's replica.
  void mark_initialised();
  bool was_written() const { return version_ != 0; }
  /// Every command that may still be using the region.
  Events users(Region region);

  /// The user's opaque memory that the buffer was made from, or null.
  std::shared_ptr<Mirror> origin;
  /// Rises with every command that writes.
  std::uint64_t version() const { return version_; }
  /// After such a command, updates `origin` if it is on the lane's device.
  void write_through(Lane &lane);

  /// How many command graphs have nodes that use it, and have not been finalized since.
  std::atomic<std::size_t> unfinished_graphs = 0;

private:
  /// A stretch of bytes with one history. Sub-buffers cut the storage into several.
  struct Segment {
    Event writer;
    /// Those since the writer, transfers included.
    Events readers;
    /// Where the writer's data is or will be, and when it gets there.
    std::map<Place, Event> current;

    void add_reader(const Event &event);
  };
  using Segments = std::map<std::size_t, Segment>;

  /// Returns the segment that starts at `offset`.
  Segments::iterator cut_at(std::size_t offset);
  void fetch(Segment &segment, Region region, Place place, Lane *lane);

  const std::size_t bytes_;
  std::shared_ptr<Replicas> replicas_;
  /// By offset. The last starts at `bytes_`, and only marks the end.
  Segments segments_;
  std::uint64_t version_ = 0;
  bool has_been_on_twin_ = false;
};

} // namespace scythe::runtime
