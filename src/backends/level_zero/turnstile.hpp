// Keeps other threads out of Level Zero while an exit destroys its objects, and then the loader.
#pragma once

namespace scythe::backend::level_zero {

/// One thread's stay in a call.
class Visit {
public:
  Visit();
  Visit(const Visit &) = delete;
  Visit &operator=(const Visit &) = delete;
  ~Visit();

  bool is_admitted() const;
};

/// From now on admits only this thread. Returns whether the others left in time.
bool shut_out_other_threads();

} // namespace scythe::backend::level_zero
