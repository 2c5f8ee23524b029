// Includes oneDPL, and has what the helpers on it share.
#pragma once

#if !__has_include(<oneapi/dpl/execution>)
#error                                                                                             \
    "dpct/dpl_utils.hpp needs oneDPL. Install it (pip install onedpl-devel) and add its include folder with -I"
#else
#define SCYTHE_HAS_ONEDPL 1

#include <oneapi/dpl/execution>

#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/functional>
#include <oneapi/dpl/iterator>
#include <oneapi/dpl/memory>
#include <oneapi/dpl/numeric>

#include <dpct/defs.hpp>
#include <dpct/memory.hpp>

namespace dpct::detail {

namespace dpl = ::oneapi::dpl;

template <typename Iterator> using ValueOf = typename std::iterator_traits<Iterator>::value_type;

template <typename T, typename = void> inline constexpr bool is_iterator_v = false;
template <typename T> inline constexpr bool is_iterator_v<T, std::void_t<ValueOf<T>>> = true;

template <typename Policy>
inline constexpr bool is_policy_v = dpl::execution::is_execution_policy_v<std::decay_t<Policy>>;

template <typename Policy, typename = void> inline constexpr bool has_queue_v = false;
template <typename Policy>
inline constexpr bool has_queue_v<Policy, std::void_t<decltype(std::declval<Policy>().queue())>> =
    true;

/// Uninitialised memory where a policy's algorithms run.
template <typename T> class Scratch {
public:
  template <typename Policy> Scratch([[maybe_unused]] const Policy &policy, std::size_t count) {
    if constexpr (has_queue_v<Policy>) {
      const sycl::queue queue = policy.queue();
      memory_.reset(sycl::malloc_device<T>(count, queue),
                    [queue](T *memory) { sycl::free(memory, queue); });
      if (memory_ == nullptr && count != 0)
        throw std::bad_alloc();
    } else {
      memory_.reset(std::allocator<T>().allocate(count),
                    [count](T *memory) { std::allocator<T>().deallocate(memory, count); });
    }
  }

  /// A copy of `count` elements.
  template <typename Policy, typename Iterator>
  Scratch(const Policy &policy, Iterator first, std::size_t count) : Scratch(policy, count) {
    dpl::copy(policy, first, first + count, get());
  }

  T *get() const { return memory_.get(); }

private:
  std::shared_ptr<T> memory_;
};

/// Calls `function` with the elements at each of the first `count` places of the iterators.
template <typename Policy, typename Function, typename... Iterators, std::size_t... I>
void for_each_of(std::index_sequence<I...>, const Policy &policy, std::ptrdiff_t count,
                 Function function, Iterators... iterators) {
  const auto places = dpl::make_zip_iterator(iterators...);
  dpl::for_each(policy, places, places + count,
                [function](auto &&place) { Function{function}(std::get<I>(place)...); });
}
template <typename Policy, typename Function, typename... Iterators>
void for_each_of(const Policy &policy, std::ptrdiff_t count, Function function,
                 Iterators... iterators) {
  detail::for_each_of(std::index_sequence_for<Iterators...>(), policy, count, function,
                      iterators...);
}

inline dpl::counting_iterator<std::ptrdiff_t> indices() {
  return dpl::counting_iterator<std::ptrdiff_t>(0);
}

} // namespace dpct::detail

#endif
