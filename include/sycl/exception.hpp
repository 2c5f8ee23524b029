// Errors, synchronous and asynchronous.
#pragma once

#include <sycl/detail/handle.hpp>

#include <exception>
#include <functional>
#include <string>
#include <system_error>
#include <vector>

SCYTHE_BEGIN_SYCL

enum class errc : unsigned {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch,
};

SCYTHE_API const std::error_category &sycl_category() noexcept;
SCYTHE_API std::error_code make_error_code(errc code) noexcept;

class SCYTHE_API exception : public virtual std::exception {
public:
  exception(std::error_code code, const std::string &message = {});
  exception(int value, const std::error_category &category, const std::string &message = {});
  exception(const context &where, std::error_code code, const std::string &message = {});
  exception(const context &where, int value, const std::error_category &category,
            const std::string &message = {});

  const std::error_code &code() const noexcept { return code_; }
  const std::error_category &category() const noexcept { return code_.category(); }
  const char *what() const noexcept override;

  bool has_context() const noexcept { return context_ != nullptr; }
  context get_context() const;

private:
  std::error_code code_;
  /// Shared, so that copying cannot throw.
  std::shared_ptr<const std::string> message_;
  std::shared_ptr<scythe::runtime::Context> context_;
};

class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type &;
  using const_reference = const value_type &;
  using size_type = std::size_t;
  using iterator = std::vector<value_type>::const_iterator;
  using const_iterator = iterator;

  exception_list() = default;

  size_type size() const { return errors_.size(); }
  iterator begin() const { return errors_.begin(); }
  iterator end() const { return errors_.end(); }

private:
  friend scythe::runtime::Handles;
  exception_list(detail::Wrap, std::vector<value_type> errors) : errors_(std::move(errors)) {}

  std::vector<value_type> errors_;
};

using async_handler = std::function<void(exception_list)>;

SCYTHE_END_SYCL

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};
