#pragma once

#include <cstddef>
#include <vector>

namespace scythe::backend::cpu {

/// A guarded stack on which one function after another can run, pause and be abandoned.
class Fiber {
public:
  using Function = void (*)(void *argument) noexcept;

  /// Throws `std::system_error` if the stack cannot be mapped.
  explicit Fiber(std::size_t stack_bytes);
  Fiber(const Fiber &) = delete;
  Fiber &operator=(const Fiber &) = delete;
  ~Fiber();

  // From outside. Each returns when the function has returned, paused or been abandoned.
  void start(Function function, void *argument);
  void resume();

  /// Copies out a paused function's frames, which leaves the stack free for another function.
  void save(std::vector<std::byte> &frames) const;
  /// Puts back what this fiber saved, ready to resume.
  void restore(const std::vector<std::byte> &frames);

  // From the function.
  void pause();
  /// Runs no destructors.
  [[noreturn]] void abandon();

private:
  void note_arrival(void *fake_stack);

  std::byte *stack_;
  std::size_t stack_bytes_;
  /// Where the side that is not running will go on.
  void *other_side_ = nullptr;
  Function function_ = nullptr;
  void *argument_ = nullptr;
  const void *outer_stack_ = nullptr;
  std::size_t outer_stack_bytes_ = 0;
};

} // namespace scythe::backend::cpu
