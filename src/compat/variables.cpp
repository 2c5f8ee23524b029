#include <scythe/compat/variables.hpp>

#include "text.hpp"

#include <mutex>

namespace scythe::compat {

struct Variable::State {
  struct Copy {
    sycl::context context;
    sycl::device device;
    void *memory;
  };

  State(Mode mode, memory_region region, std::size_t bytes)
      : mode(mode), region(region), bytes(bytes) {}
  State(const State &) = delete;
  State &operator=(const State &) = delete;

  ~State() {
    for (const Copy &copy : copies) {
      try {
        if (!release_buffer(copy.memory))
          sycl::free(copy.memory, copy.context);
      } catch (const std::exception &error) {
        report(error, default_error);
      }
    }
  }

  /// A buffer goes wherever it is used, and so does shared memory within its context.
  bool serves(const Copy &copy, const sycl::queue &queue) const {
    return mode == Mode::buffer_mode || (region == shared ? copy.context == queue.get_context()
                                                          : copy.device == queue.get_device());
  }

  void *add_copy(const sycl::queue &user) {
    void *memory = mode == Mode::usm_mode && region == shared ? sycl::malloc_shared(bytes, user)
                                                              : allocate_bytes(mode, bytes, user);
    if (memory == nullptr)
      refuse(text("there is no room on the device for a variable of ", bytes, " bytes"));
    copies.push_back({user.get_context(), user.get_device(), memory});

    // The user's queue may be busy, or recording a graph.
    sycl::queue own(user.get_context(), user.get_device(), sycl::property::queue::in_order());
    copy_bytes(own, memory, initial.data(), initial.size());
    fill_elements<byte_t>(own, static_cast<char *>(memory) + initial.size(), 0,
                          bytes - initial.size());
    own.wait();
    return memory;
  }

  const Mode mode;
  const memory_region region;
  const std::size_t bytes;
  /// Zeros follow it.
  std::vector<byte_t> initial;
  std::optional<void *> borrowed;

  std::mutex mutex;
  std::vector<Copy> copies;
};

Variable::Variable(Mode mode, memory_region region, std::size_t bytes)
    : state_(std::make_shared<State>(mode, region, bytes)) {}

void Variable::preset(std::size_t offset, const void *data, std::size_t bytes) {
  std::vector<byte_t> &initial = state_->initial;
  initial.resize(std::max(initial.size(), offset + bytes));
  std::copy_n(static_cast<const byte_t *>(data), bytes, initial.data() + offset);
}

void Variable::refer_to(void *memory, std::size_t bytes) {
  state_ = std::make_shared<State>(state_->mode, state_->region, bytes);
  state_->borrowed = memory;
}

void *Variable::on(const sycl::queue &queue) const {
  if (state_->borrowed || state_->bytes == 0)
    return state_->borrowed.value_or(nullptr);
  const std::lock_guard lock(state_->mutex);
  for (const State::Copy &copy : state_->copies)
    if (state_->serves(copy, queue))
      return copy.memory;
  return state_->add_copy(queue);
}

std::size_t Variable::size() const { return state_->bytes; }

void check_initialisers(std::size_t given, std::size_t places) {
  if (given > places)
    refuse(text("a variable has ", given, " initial values where there is room for ", places));
}

} // namespace scythe::compat
