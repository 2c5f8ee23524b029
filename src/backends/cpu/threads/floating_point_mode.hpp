#pragma once

#include <xmmintrin.h>

namespace scythe::backend::cpu {

/// Sets the kernel's floating-point mode for a while, whatever the thread's own may be.
class FloatingPointMode {
public:
  explicit FloatingPointMode(bool flushes_denormals) {
    const unsigned wanted = nearest_without_traps | (flushes_denormals ? flush_to_zero : 0);
    if ((saved_ & ~status_flags) != wanted)
      _mm_setcsr(wanted);
  }
  FloatingPointMode(const FloatingPointMode &) = delete;
  FloatingPointMode &operator=(const FloatingPointMode &) = delete;
  ~FloatingPointMode() {
    if (_mm_getcsr() != saved_)
      _mm_setcsr(saved_);
  }

private:
  static constexpr unsigned status_flags = 0x003f;
  static constexpr unsigned nearest_without_traps = 0x1f80;
  static constexpr unsigned flush_to_zero = 0x8040;

  const unsigned saved_ = _mm_getcsr();
};

} // namespace scythe::backend::cpu
