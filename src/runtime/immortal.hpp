// State that must outlast every user's global, whatever the order of destruction.
#pragma once

namespace scythe::runtime {

/// The one `T`, made on first use and never destroyed.
template <typename T> T &immortal() {
  static T *const instance = new T;
  return *instance;
}

} // namespace scythe::runtime
