// Access to SYCL 2020's images and to SYCL 1.2.1's, from a command or from the host.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/detail/image_objects/access.hpp>

SCYTHE_BEGIN_SYCL

enum class image_target : unsigned { device, host_task };

template <int Dimensions, typename AllocatorT> class image;
template <int Dimensions, typename AllocatorT> class sampled_image;
template <int Dimensions, typename AllocatorT> class unsampled_image;

namespace detail {

constexpr target target_of(image_target where) {
  return where == image_target::device ? target::image : target::host_task;
}

template <typename DataT, int Dimensions, access_mode Mode>
class UnsampledAccess : public TypedImageAccess<DataT, Dimensions, Mode> {
public:
  template <typename CoordT> std::remove_const_t<DataT> read(const CoordT &at) const noexcept {
    return this->read_at(at);
  }
  template <typename CoordT> void write(const CoordT &at, const DataT &colour) const {
    this->write_at(at, colour);
  }

protected:
  using UnsampledAccess::TypedImageAccess::TypedImageAccess;
};

template <typename DataT, int Dimensions>
class SampledAccess : public TypedImageAccess<DataT, Dimensions, access_mode::read> {
public:
  template <typename CoordT> std::remove_const_t<DataT> read(const CoordT &at) const noexcept {
    return this->sample_at(at, sampler_);
  }

protected:
  template <typename AllocatorT>
  SampledAccess(const sampled_image<Dimensions, AllocatorT> &source, handler *commands,
                target where, const property_list &properties)
      : SampledAccess::TypedImageAccess(source, commands, access_mode::read, where, properties),
        sampler_(source.sampler_) {}
  template <typename T>
  SampledAccess(Wrap, const SampledAccess<T, Dimensions> &same)
      : SampledAccess::TypedImageAccess(Wrap(), same), sampler_(same.sampler_) {}

private:
  template <typename, int> friend class SampledAccess;

  scythe::abi::Sampler sampler_;
};

/// SYCL 1.2.1's interface to an image, or to one layer of an array.
template <typename DataT, int Dimensions, access_mode Mode>
class LayerAccess : public TypedImageAccess<DataT, Dimensions, Mode> {
public:
  using LayerAccess::TypedImageAccess::TypedImageAccess;

  range<Dimensions> get_range() const { return this->layout().template extent<Dimensions>(); }
  std::size_t size() const noexcept { return get_range().size(); }
  std::size_t get_count() const { return size(); }

  template <typename CoordT> DataT read(const CoordT &at) const {
    return this->read_at(at, layer_);
  }
  template <typename CoordT> DataT read(const CoordT &at, const sampler &how) const {
    return this->sample_at(at, this->description_of(how), layer_);
  }
  template <typename CoordT> void write(const CoordT &at, const DataT &colour) const {
    this->write_at(at, colour, layer_);
  }

private:
  template <typename, int, access_mode, target, access::placeholder> friend class sycl::accessor;

  LayerAccess(Wrap, const ImageAccess &array, int layer)
      : LayerAccess::TypedImageAccess(Wrap(), array), layer_(layer) {}

  int layer_ = 0;
};

template <typename From, typename To, access_mode Mode>
inline constexpr bool differs_in_const_v =
    Mode == access_mode::read && std::is_same_v<const From, const To>;

} // namespace detail

template <typename DataT, int Dimensions, access_mode AccessMode,
          image_target AccessTarget = image_target::device>
class unsampled_image_accessor : public detail::UnsampledAccess<DataT, Dimensions, AccessMode> {
public:
  template <typename AllocatorT>
  unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT> &source, handler &commands,
                           const property_list &properties = {})
      : unsampled_image_accessor::UnsampledAccess(source, &commands, AccessMode,
                                                  detail::target_of(AccessTarget), properties) {}
  template <typename T, SCYTHE_IF(detail::differs_in_const_v<T, DataT, AccessMode>)>
  unsampled_image_accessor(
      const unsampled_image_accessor<T, Dimensions, AccessMode, AccessTarget> &other)
      : unsampled_image_accessor::UnsampledAccess(detail::Wrap(), other) {}
};

template <typename DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_mode_v<DataT>>
class host_unsampled_image_accessor
    : public detail::UnsampledAccess<DataT, Dimensions, AccessMode> {
public:
  template <typename AllocatorT>
  host_unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT> &source,
                                const property_list &properties = {})
      : host_unsampled_image_accessor::UnsampledAccess(source, nullptr, AccessMode,
                                                       target::host_image, properties) {}
  template <typename T, SCYTHE_IF(detail::differs_in_const_v<T, DataT, AccessMode>)>
  host_unsampled_image_accessor(
      const host_unsampled_image_accessor<T, Dimensions, AccessMode> &other)
      : host_unsampled_image_accessor::UnsampledAccess(detail::Wrap(), other) {}
};

template <typename DataT, int Dimensions, image_target AccessTarget = image_target::device>
class sampled_image_accessor : public detail::SampledAccess<DataT, Dimensions> {
public:
  template <typename AllocatorT>
  sampled_image_accessor(sampled_image<Dimensions, AllocatorT> &source, handler &commands,
                         const property_list &properties = {})
      : sampled_image_accessor::SampledAccess(source, &commands, detail::target_of(AccessTarget),
                                              properties) {}
  template <typename T, SCYTHE_IF(detail::differs_in_const_v<T, DataT, access_mode::read>)>
  sampled_image_accessor(const sampled_image_accessor<T, Dimensions, AccessTarget> &other)
      : sampled_image_accessor::SampledAccess(detail::Wrap(), other) {}
};

template <typename DataT, int Dimensions>
class host_sampled_image_accessor : public detail::SampledAccess<DataT, Dimensions> {
public:
  template <typename AllocatorT>
  host_sampled_image_accessor(sampled_image<Dimensions, AllocatorT> &source,
                              const property_list &properties = {})
      : host_sampled_image_accessor::SampledAccess(source, nullptr, target::host_image,
                                                   properties) {}
  template <typename T, SCYTHE_IF(detail::differs_in_const_v<T, DataT, access_mode::read>)>
  host_sampled_image_accessor(const host_sampled_image_accessor<T, Dimensions> &other)
      : host_sampled_image_accessor::SampledAccess(detail::Wrap(), other) {}
};

// SYCL 1.2.1's accessors. A `detail::Wrap` makes one over memory that no image owns.

template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::image, IsPlaceholder>
    : public detail::LayerAccess<DataT, Dimensions, Mode> {
public:
  template <typename AllocatorT>
  accessor(image<Dimensions, AllocatorT> &source, handler &commands,
           const property_list &properties = {})
      : accessor::LayerAccess(source, &commands, Mode, target::image, properties) {}
  accessor(detail::Wrap, void *texels, const detail::ImageRequest &request)
      : accessor::LayerAccess(texels, request, target::image) {}
};

template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::host_image, IsPlaceholder>
    : public detail::LayerAccess<DataT, Dimensions, Mode> {
public:
  template <typename AllocatorT>
  accessor(image<Dimensions, AllocatorT> &source, const property_list &properties = {})
      : accessor::LayerAccess(source, nullptr, Mode, target::host_image, properties) {}
};

/// Takes the last dimension of an image as its layers.
template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::image_array, IsPlaceholder>
    : public detail::TypedImageAccess<DataT, Dimensions, Mode> {
  static_assert(Dimensions < 3, "the layers of an array have 1 or 2 dimensions");

public:
  template <typename AllocatorT>
  accessor(image<Dimensions + 1, AllocatorT> &source, handler &commands,
           const property_list &properties = {})
      : accessor::TypedImageAccess(source, &commands, Mode, target::image_array, properties) {}
  accessor(detail::Wrap, void *texels, const detail::ImageRequest &request)
      : accessor::TypedImageAccess(texels, request, target::image_array) {}

  range<Dimensions + 1> get_range() const {
    range<Dimensions + 1> sides = this->layout().template extent<Dimensions + 1>();
    sides[Dimensions] = this->layout().view.depth;
    return sides;
  }
  std::size_t get_count() const { return this->size(); }

  detail::LayerAccess<DataT, Dimensions, Mode> operator[](std::size_t layer) const {
    const std::size_t layers = this->layout().view.depth;
    return {detail::Wrap(), *this, static_cast<int>(layer < layers ? layer : layers)};
  }
};

namespace detail {
template <typename T, int Dimensions, access_mode Mode, image_target Target>
inline constexpr PropertyOwner
    property_owner_v<unsampled_image_accessor<T, Dimensions, Mode, Target>> =
        PropertyOwner::accessor;
template <typename T, int Dimensions, access_mode Mode>
inline constexpr PropertyOwner
    property_owner_v<host_unsampled_image_accessor<T, Dimensions, Mode>> = PropertyOwner::accessor;
} // namespace detail

SCYTHE_END_SYCL

template <typename T, int Dimensions, sycl::access_mode Mode, sycl::image_target Target>
struct std::hash<sycl::unsampled_image_accessor<T, Dimensions, Mode, Target>>
    : sycl::detail::ImageAccess::Hash {};
template <typename T, int Dimensions, sycl::access_mode Mode>
struct std::hash<sycl::host_unsampled_image_accessor<T, Dimensions, Mode>>
    : sycl::detail::ImageAccess::Hash {};
template <typename T, int Dimensions, sycl::image_target Target>
struct std::hash<sycl::sampled_image_accessor<T, Dimensions, Target>>
    : sycl::detail::ImageAccess::Hash {};
template <typename T, int Dimensions>
struct std::hash<sycl::host_sampled_image_accessor<T, Dimensions>>
    : sycl::detail::ImageAccess::Hash {};
