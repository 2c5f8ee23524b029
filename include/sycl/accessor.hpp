// Access to a buffer, from a command or from the host.
#pragma once

#include <sycl/detail/accessor_handle.hpp>
#include <sycl/detail/accessor_interface.hpp>
#include <sycl/handler.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/properties.hpp>

SCYTHE_BEGIN_SYCL

template <typename DataT, int Dimensions, access_mode AccessMode> class host_accessor;

namespace detail {

/// Whether an accessor of one kind converts to one of another.
template <typename From, access_mode FromMode, typename To, access_mode ToMode>
inline constexpr bool accessor_converts_v =
    std::is_same_v<const From, const To> &&
    (FromMode == ToMode || (FromMode == access_mode::read_write && ToMode == access_mode::read));

/// The common part of `accessor` and `host_accessor`.
template <typename DataT, int Dimensions, access_mode Mode, target Target>
class BufferAccessor
    : public AccessorInterface<BufferAccessor<DataT, Dimensions, Mode, Target>,
                               ConstIfRead<DataT, Mode>, Dimensions, Mode, space_of(Target)> {
  static_assert(!std::is_const_v<DataT> || Mode == access_mode::read,
                "an accessor of const elements must have access_mode::read");

  static constexpr int rank = rank_of(Dimensions);
  static constexpr bool is_on_host = Target == target::host_task || Target == target::host_buffer;
  using T = ConstIfRead<DataT, Mode>;

  /// Any buffer that this accessor can reach.
  struct Source {
    template <typename U, typename AllocatorT,
              SCYTHE_IF(std::is_same_v<U, T> || std::is_same_v<const U, T>)>
    Source(const buffer<U, rank, AllocatorT> &whole) : handle(whole), extent(whole.get_range()) {}

    range<rank> everything() const {
      return Dimensions == 0 && extent.size() != 0 ? range<rank>() + 1 : extent;
    }

    const BufferHandle &handle;
    range<rank> extent;
  };

  /// Tags serve deduction; by now they can only repeat the template arguments.
  struct Tag {
    Tag(mode_tag_t<Mode>) {}
    Tag(mode_target_tag_t<Mode, Target>) {}
  };

public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<T, space_of(Target), IsDecorated>;

  BufferAccessor() = default;

#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_CONSTRUCTOR(parameters, ...)                                                        \
  template <typename U, typename AllocatorT>                                                       \
  BufferAccessor(buffer<U, rank, AllocatorT> &source,                                              \
                 SCYTHE_LIST parameters const property_list &properties = {})                      \
      : BufferAccessor(Wrap(), source, properties, __VA_ARGS__) {}
#define SCYTHE_TAGGED_OR_NOT(parameters, ...)                                                      \
  SCYTHE_CONSTRUCTOR(parameters, __VA_ARGS__)                                                      \
  SCYTHE_CONSTRUCTOR((SCYTHE_LIST parameters Tag, ), __VA_ARGS__)
  SCYTHE_TAGGED_OR_NOT((), nullptr, Source(source).everything())
  SCYTHE_TAGGED_OR_NOT((range<rank> size, ), nullptr, size)
  SCYTHE_TAGGED_OR_NOT((range<rank> size, id<rank> offset, ), nullptr, size, offset)
  SCYTHE_TAGGED_OR_NOT((handler & commands, ), &commands, Source(source).everything())
  SCYTHE_TAGGED_OR_NOT((handler & commands, range<rank> size, ), &commands, size)
  SCYTHE_TAGGED_OR_NOT((handler & commands, range<rank> size, id<rank> offset, ), &commands, size,
                       offset)
#undef SCYTHE_TAGGED_OR_NOT
#undef SCYTHE_CONSTRUCTOR
#undef SCYTHE_LIST

  bool is_placeholder() const noexcept { return handle_.is_placeholder(); }
  id<rank> get_offset() const noexcept { return offset_; }

  // Pointers are to the start of the buffer, whatever the offset.
  auto get_pointer() const noexcept {
    if constexpr (is_on_host)
      return start();
    else if constexpr (Target == target::constant_buffer)
      return constant_ptr<DataT>(const_cast<DataT *>(start()));
    else
      return accessor_ptr<access::decorated::legacy>(start());
  }
  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(start());
  }

  SCYTHE_PROPERTY_INTERFACE(handle_.properties())

  void swap(BufferAccessor &other) noexcept { std::swap(*this, other); }

  friend bool operator==(const BufferAccessor &lhs, const BufferAccessor &rhs) noexcept {
    return lhs.handle_.identity() == rhs.handle_.identity() && lhs.size_ == rhs.size_ &&
           lhs.offset_ == rhs.offset_;
  }
  friend bool operator!=(const BufferAccessor &lhs, const BufferAccessor &rhs) noexcept {
    return !(lhs == rhs);
  }

  struct Hash {
    std::size_t operator()(const BufferAccessor &subject) const noexcept {
      return std::hash<const void *>()(subject.handle_.identity());
    }
  };

protected:
  template <typename U, access_mode OtherMode>
  BufferAccessor(Wrap, const BufferAccessor<U, Dimensions, OtherMode, Target> &other)
      : handle_(other.handle_), extent_(other.extent_), size_(other.size_), offset_(other.offset_) {
  }

private:
  friend AccessorInterface<BufferAccessor, T, Dimensions, Mode, space_of(Target)>;
  friend handler;
  friend ArgumentParts;
  friend interop_handle;
  template <typename, int, access_mode, target> friend class BufferAccessor;

  BufferAccessor(Wrap, const Source &source, const property_list &properties, handler *commands,
                 range<rank> size, id<rank> offset = {})
      : handle_(source.handle, commands, window_of<T>(source.extent, size, offset), Mode, Target,
                properties),
        extent_(source.extent), size_(size), offset_(offset) {}

  T *start() const noexcept { return static_cast<T *>(handle_.address()); }
  T *first() const noexcept { return start() + linearise(offset_, extent_); }
  range<rank> window() const noexcept { return size_; }
  range<rank> extent() const noexcept { return extent_; }
  AccessorView view() const { return {handle_, window_of<T>(extent_, size_, offset_)}; }

  AccessorHandle handle_;
  range<rank> extent_;
  range<rank> size_;
  id<rank> offset_;
};

/// The mode and target that a constructor's arguments ask for.
template <access_mode Mode, target Target, typename... Args> struct Tagged {
  static constexpr access_mode mode = Mode;
  static constexpr target where = Target;
};
template <access_mode Mode, target Target, typename First, typename... Rest>
struct Tagged<Mode, Target, First, Rest...> : Tagged<Mode, Target, Rest...> {};
template <access_mode Mode, target Target, access_mode Asked, typename... Rest>
struct Tagged<Mode, Target, mode_tag_t<Asked>, Rest...> : Tagged<Asked, Target> {};
template <access_mode Mode, target Target, access_mode Asked, target Where, typename... Rest>
struct Tagged<Mode, Target, mode_target_tag_t<Asked, Where>, Rest...> : Tagged<Asked, Where> {};

template <typename T, typename... Args>
using Deduced = Tagged<default_mode_v<T>, target::device, std::decay_t<Args>...>;

} // namespace detail

template <typename DataT, int Dimensions, access_mode AccessMode, target AccessTarget,
          access::placeholder IsPlaceholder>
class accessor : public detail::BufferAccessor<DataT, Dimensions, AccessMode, AccessTarget> {
  using Base = detail::BufferAccessor<DataT, Dimensions, AccessMode, AccessTarget>;

public:
  using Base::Base;
  accessor() = default;
  template <typename T, access_mode Mode, access::placeholder Placeholder,
            SCYTHE_IF(detail::accessor_converts_v<T, Mode, DataT, AccessMode>)>
  accessor(const accessor<T, Dimensions, Mode, AccessTarget, Placeholder> &other)
      : Base(detail::Wrap(), other) {}
  /// DPC++'s `host_accessor` is an `accessor`, and programs store it as one.
  template <target Target = AccessTarget, SCYTHE_IF(Target == target::host_buffer)>
  accessor(const host_accessor<DataT, Dimensions, AccessMode> &other) : Base(other) {}

  SCYTHE_SCALAR_ASSIGNMENT(accessor, typename Base::value_type)
};

template <typename DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_mode_v<DataT>>
class host_accessor
    : public detail::BufferAccessor<DataT, Dimensions, AccessMode, target::host_buffer> {
  using Base = detail::BufferAccessor<DataT, Dimensions, AccessMode, target::host_buffer>;

public:
  using Base::Base;
  host_accessor() = default;
  template <typename T, access_mode Mode,
            SCYTHE_IF(detail::accessor_converts_v<T, Mode, DataT, AccessMode>)>
  host_accessor(const host_accessor<T, Dimensions, Mode> &other) : Base(detail::Wrap(), other) {}

  SCYTHE_SCALAR_ASSIGNMENT(host_accessor, typename Base::value_type)
};

template <typename T, int Dimensions, typename AllocatorT, typename... Args>
accessor(buffer<T, Dimensions, AllocatorT> &, Args &&...)
    -> accessor<T, Dimensions, detail::Deduced<T, Args...>::mode,
                detail::Deduced<T, Args...>::where>;
template <typename T, int Dimensions, access_mode Mode>
accessor(host_accessor<T, Dimensions, Mode>) -> accessor<T, Dimensions, Mode, target::host_buffer>;
template <typename T, int Dimensions, typename AllocatorT, typename... Args>
host_accessor(buffer<T, Dimensions, AllocatorT> &, Args &&...)
    -> host_accessor<T, Dimensions, detail::Deduced<T, Args...>::mode>;

namespace detail {
template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder P>
inline constexpr PropertyOwner property_owner_v<accessor<T, Dimensions, Mode, Target, P>> =
    PropertyOwner::accessor;
template <typename T, int Dimensions, access_mode Mode>
inline constexpr PropertyOwner property_owner_v<host_accessor<T, Dimensions, Mode>> =
    PropertyOwner::accessor;
} // namespace detail

SCYTHE_END_SYCL

template <typename T, int Dimensions, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder Placeholder>
struct std::hash<sycl::accessor<T, Dimensions, Mode, Target, Placeholder>>
    : sycl::accessor<T, Dimensions, Mode, Target, Placeholder>::Hash {};

template <typename T, int Dimensions, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<T, Dimensions, Mode>>
    : sycl::host_accessor<T, Dimensions, Mode>::Hash {};
