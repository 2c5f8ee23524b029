// What the three image classes share, given their dimensions and allocator.
#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/image_objects/handle.hpp>

#include <cstring>

SCYTHE_BEGIN_SYCL

using image_allocator = std::allocator<std::byte>;

namespace detail {

/// Any of the ways to give an image its initial texels.
struct HostTexels {
  HostTexels(std::nullptr_t) {}
  template <typename T> HostTexels(T *texels) {
    source.data = texels;
    source.is_writable = !std::is_const_v<T>;
  }
  template <typename T> HostTexels(const std::shared_ptr<T> &texels) : HostTexels(texels.get()) {
    source.owner = texels;
  }

  HostTexels &as_constant() {
    source.is_writable = false;
    source.is_constant = true;
    return *this;
  }

  BufferSource source;
};

/// The pitch of a 1D image, which nobody can give.
struct NoPitch {
  explicit NoPitch() = default;
};

template <typename Iterator, typename T = typename std::iterator_traits<Iterator>::value_type>
struct OutputElement {
  using type = T;
};
template <typename Iterator> struct OutputElement<Iterator, void> {
  using type = typename Iterator::container_type::value_type;
};

template <int Dimensions, typename AllocatorT> class TypedImage : public ImageHandle {
public:
  using Pitch =
      std::conditional_t<Dimensions == 1, NoPitch, range<Dimensions == 1 ? 1 : Dimensions - 1>>;
  /// Named through this class, it is not deduced from a pitch or a property.
  using Allocator = AllocatorT;

  range<Dimensions> get_range() const { return layout().template extent<Dimensions>(); }
  AllocatorT get_allocator() const { return allocator_; }

  template <int D = Dimensions, SCYTHE_IF(D > 1)> Pitch get_pitch() const {
    if constexpr (D == 2)
      return {layout().view.row_pitch};
    else
      return {layout().view.row_pitch, layout().view.slice_pitch};
  }

  /// The destination gets the bytes of the texels, and of any padding between their rows.
  template <typename Destination = std::nullptr_t>
  void set_final_data([[maybe_unused]] Destination destination = nullptr) {
    if constexpr (std::is_null_pointer_v<Destination>) {
      send_final_data_to(nullptr);
    } else if constexpr (is_shared_ptr_v<Destination>) {
      set_final_data(typename Destination::weak_type(destination));
    } else {
      send_final_data_to([destination = std::move(destination), bytes = layout().span_bytes()](
                             const void *texels) { deliver(texels, bytes, destination); });
    }
  }

protected:
  TypedImage(Wrap, HostTexels data, const ImageRequest &request, const Pitch *pitch,
             const AllocatorT &allocator, const property_list &properties)
      : TypedImage(ImageLayout(with_pitch(request, pitch)), std::move(data.source), allocator,
                   properties) {}

private:
  TypedImage(const ImageLayout &layout, BufferSource source, const AllocatorT &allocator,
             const property_list &properties)
      : ImageHandle(layout, with_allocator(std::move(source), layout.span_bytes(), allocator),
                    properties),
        allocator_(allocator) {}

  static ImageRequest with_pitch(ImageRequest request, [[maybe_unused]] const Pitch *pitch) {
    if constexpr (Dimensions > 1)
      for (int d = 0; pitch != nullptr && d < Dimensions - 1; ++d)
        request.pitch[d] = (*pitch)[d];
    return request;
  }

  static BufferSource with_allocator(BufferSource source, [[maybe_unused]] std::size_t bytes,
                                     [[maybe_unused]] const AllocatorT &allocator) {
    if constexpr (!std::is_same_v<AllocatorT, image_allocator>) {
      static_assert(sizeof(typename AllocatorT::value_type) == 1,
                    "an image's allocator allocates bytes");
      // An allocator of bytes need not align them.
      source.allocate = [bytes, heap = allocator]() mutable {
        constexpr std::size_t alignment = sizeof(scythe::abi::Texel);
        std::size_t room = bytes + alignment;
        const std::shared_ptr<void> block(heap.allocate(room), [room, heap](auto *memory) mutable {
          heap.deallocate(memory, room);
        });
        void *start = block.get();
        return std::shared_ptr<void>(block, std::align(alignment, bytes, start, room));
      };
    }
    return source;
  }

  template <typename Destination>
  static void deliver(const void *texels, std::size_t bytes, const Destination &destination) {
    if constexpr (is_weak_ptr_v<Destination>) {
      deliver(texels, bytes, destination.lock().get());
    } else if constexpr (std::is_pointer_v<Destination>) {
      if (destination != nullptr)
        std::memmove(static_cast<void *>(destination), texels, bytes);
    } else {
      using T = typename OutputElement<Destination>::type;
      std::copy_n(static_cast<const T *>(texels), bytes / sizeof(T), destination);
    }
  }

  AllocatorT allocator_;
};

} // namespace detail
SCYTHE_END_SYCL
