// Macros that every public header uses.
#pragma once

// The inline namespace versions every symbol.
#define SCYTHE_BEGIN_SYCL                                                                          \
  namespace sycl {                                                                                 \
  inline namespace scythe_v1 {
#define SCYTHE_END_SYCL                                                                            \
  }                                                                                                \
  }

/// Marks what the runtime library exports.
#define SCYTHE_API __attribute__((__visibility__("default")))

/// For wrappers so thin that a call would cost more than the body, even without optimisation.
#define SCYTHE_INLINE __attribute__((__always_inline__)) inline

/// Ends a template parameter list: the template exists only if the condition holds.
#define SCYTHE_IF(...) std::enable_if_t<(__VA_ARGS__), int> = 0
