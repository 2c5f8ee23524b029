#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"

#include <sycl/context.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

class Category final : public std::error_category {
public:
  const char *name() const noexcept override { return "sycl"; }

  std::string message(int value) const override {
    static constexpr const char *names[] = {
        "success",
        "runtime",
        "kernel",
        "accessor",
        "nd_range",
        "event",
        "kernel_argument",
        "build",
        "invalid",
        "memory_allocation",
        "platform",
        "profiling",
        "feature_not_supported",
        "kernel_not_supported",
        "backend_mismatch",
    };
    static_assert(std::size(names) == static_cast<std::size_t>(errc::backend_mismatch) + 1);
    return static_cast<std::size_t>(value) < std::size(names) ? names[value] : "unknown error";
  }
};

} // namespace

const std::error_category &sycl_category() noexcept { return immortal<Category>(); }

std::error_code make_error_code(errc code) noexcept {
  return {static_cast<int>(code), sycl_category()};
}

exception::exception(std::error_code code, const std::string &message)
    : code_(code),
      message_(std::make_shared<std::string>(message.empty() ? code.message() : message)) {}

exception::exception(int value, const std::error_category &category, const std::string &message)
    : exception(std::error_code(value, category), message) {}

exception::exception(const context &where, std::error_code code, const std::string &message)
    : exception(code, message) {
  context_ = Handles::impl(where);
}

exception::exception(const context &where, int value, const std::error_category &category,
                     const std::string &message)
    : exception(where, std::error_code(value, category), message) {}

const char *exception::what() const noexcept { return message_ ? message_->c_str() : ""; }

context exception::get_context() const {
  if (!context_)
    fail(errc::invalid, "this exception has no context; ask has_context() first");
  return Handles::wrap<context>(context_);
}

void detail::throw_missing_property() {
  fail(errc::invalid, "the object was not given that property; ask has_property() first");
}

SCYTHE_END_SYCL
