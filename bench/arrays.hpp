// The data of a benchmark, and the tools that check it.
#pragma once

#include "device.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace bench {

/// The same elements on the host and on the device. Copies share them.
template <typename T> class Array {
public:
  explicit Array(std::vector<T> elements)
      : host_(std::make_shared<std::vector<T>>(std::move(elements))),
        device_(static_cast<T *>(allocate(bytes())), release) {
    if (!device_)
      throw std::bad_alloc();
    copy(device_.get(), host_->data(), bytes());
    wait();
  }

  T *device() const { return device_.get(); }
  const std::vector<T> &host() const { return *host_; }
  const T &operator[](std::size_t index) const { return (*host_)[index]; }

  const std::vector<T> &fetch() const {
    copy(host_->data(), device_.get(), bytes());
    wait();
    return *host_;
  }

private:
  std::size_t bytes() const { return host_->size() * sizeof(T); }

  std::shared_ptr<std::vector<T>> host_;
  std::shared_ptr<T> device_;
};

template <typename T>
Array<T> random_array(std::size_t count, float low, float high, unsigned seed) {
  Random random{seed};
  std::vector<T> elements(count);
  for (T &element : elements)
    element = static_cast<T>(low + (high - low) * random.next());
  return Array<T>(std::move(elements));
}

/// Starts as a value that no kernel gives.
template <typename T> Array<T> output(std::size_t count) {
  return Array<T>(std::vector<T>(count, static_cast<T>(-12345)));
}

/// Sizes that overflow the device's caches, or fill it with work, in a few milliseconds.
inline int sized(int cpu, int gpu) { return device_is_gpu() ? gpu : cpu; }

inline bool is_close(double value, double expected, double tolerance = 1e-4) {
  return std::abs(value - expected) <= tolerance * (1 + std::abs(expected));
}

/// The share of some 2000 indices, spread from the last one down, that are right.
inline double share_right(int count, const std::function<bool(int)> &is_right) {
  int right = 0;
  int tried = 0;
  for (int index = count - 1; index >= 0; index -= count / 2003 | 1, ++tried)
    right += is_right(index);
  return static_cast<double>(right) / tried;
}

inline bool all_right(int count, const std::function<bool(int)> &is_right) {
  return share_right(count, is_right) == 1;
}

} // namespace bench
