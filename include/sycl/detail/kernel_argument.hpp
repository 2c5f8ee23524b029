// What `handler::set_arg` takes, in the one form that the runtime takes.
#pragma once

#include <sycl/detail/accessor_handle.hpp>
#include <sycl/ext/oneapi/experimental/raw_kernel_arg.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {
template <typename DataT, typename PropertyListT> class work_group_memory;
} // namespace ext::oneapi::experimental

namespace detail {

template <typename DataT, int Dimensions, access_mode Mode, target Target> class BufferAccessor;
template <typename T, int Dimensions, access_mode Mode> class LocalAccessor;

/// It borrows all that it points to.
struct KernelArgument {
  /// The object, as a lambda would capture it.
  const void *object;
  std::size_t size;
  std::size_t alignment;
  /// If either is set, a native kernel gets an address or an offset in the place of the object.
  const AccessorView *accessor = nullptr;
  const std::size_t *local_offset = nullptr;
};

/// A friend of the classes that are more than their bytes.
struct ArgumentParts {
  template <typename Use> static void add(const void *, const KernelArgument &plain, Use &use) {
    use(plain);
  }
  template <typename T, int D, access_mode Mode, target Target, typename Use>
  static void add(const BufferAccessor<T, D, Mode, Target> *value, KernelArgument argument,
                  Use &use) {
    const AccessorView view = value->view();
    argument.accessor = &view;
    use(argument);
  }
  template <typename T, int D, access_mode Mode, typename Use>
  static void add(const LocalAccessor<T, D, Mode> *value, KernelArgument argument, Use &use) {
    argument.local_offset = &value->offset_;
    use(argument);
  }
  template <typename T, typename P, typename Use>
  static void add(const ext::oneapi::experimental::work_group_memory<T, P> *value,
                  KernelArgument argument, Use &use) {
    argument.local_offset = &value->offset_;
    use(argument);
  }
  template <typename Use>
  static void add(const ext::oneapi::experimental::raw_kernel_arg *value, const KernelArgument &,
                  Use &use) {
    // The size of a type is a multiple of its alignment, which few types have above 8.
    const std::size_t sizes = value->count_ | 8;
    use(KernelArgument{value->bytes_, value->count_, sizes & -sizes});
  }
};

/// Calls `use` with a `KernelArgument`.
template <typename T, typename Use> void describe_argument(const T &value, Use use) {
  const T *object = std::addressof(value);
  const KernelArgument bytes{static_cast<const void *>(object), sizeof(T), alignof(T)};
  // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): the type picks the overload
  ArgumentParts::add(object, bytes, use);
}

} // namespace detail
SCYTHE_END_SYCL
