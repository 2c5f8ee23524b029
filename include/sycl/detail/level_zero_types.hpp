// The native types of the Level Zero back end.
#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/native_offer.hpp>
#include <sycl/ext/oneapi/backend/level_zero_ownership.hpp>
#include <sycl/image.hpp>

#include <variant>

// As ze_api.h declares them, so that it may come before this header, after it, or not at all.
using ze_command_list_handle_t = struct _ze_command_list_handle_t *;
using ze_command_queue_handle_t = struct _ze_command_queue_handle_t *;
using ze_context_handle_t = struct _ze_context_handle_t *;
using ze_device_handle_t = struct _ze_device_handle_t *;
using ze_driver_handle_t = struct _ze_driver_handle_t *;
using ze_event_handle_t = struct _ze_event_handle_t *;
using ze_image_handle_t = struct _ze_image_handle_t *;
using ze_kernel_handle_t = struct _ze_kernel_handle_t *;
using ze_module_handle_t = struct _ze_module_handle_t *;

SCYTHE_BEGIN_SYCL
namespace detail {

using ZeOwnership = ext::oneapi::level_zero::ownership;
using ZeQueue = std::variant<ze_command_queue_handle_t, ze_command_list_handle_t>;

/// The low bit of the handle marks an immediate command list.
template <> struct NativeForm<ZeQueue> {
  static ZeQueue from(const NativeHandles &handles) {
    if (handles.front() % 2 != 0)
      return reinterpret_cast<ze_command_list_handle_t>(handles.front() - 1);
    return reinterpret_cast<ze_command_queue_handle_t>(handles.front());
  }

  static NativeHandle handle_of(const ZeQueue &native) {
    if (const auto *list = std::get_if<ze_command_list_handle_t>(&native))
      return *list != nullptr ? to_handle(*list) + 1 : 0;
    return to_handle(*std::get_if<ze_command_queue_handle_t>(&native));
  }
};

template <typename Native> NativeOffer ze_offer(const Native &native, ZeOwnership ownership) {
  return {to_handle(native),
          ownership == ZeOwnership::keep ? Ownership::kept : Ownership::transferred};
}

// The extension fixes the names of these members.

template <typename Native> struct ZeInput {
  Native NativeHandle;
  ZeOwnership Ownership = ZeOwnership::transfer;

  NativeOffer as_offer() const { return ze_offer(NativeHandle, Ownership); }
};

struct ZeContextInput {
  ze_context_handle_t NativeHandle;
  std::vector<device> DeviceList;
  ZeOwnership Ownership = ZeOwnership::transfer;

  NativeOffer as_offer() const {
    NativeOffer offer = ze_offer(NativeHandle, Ownership);
    offer.devices = DeviceList;
    return offer;
  }
};

struct ZeQueueInput {
  ZeQueueInput(ZeQueue native, const device &target, ZeOwnership ownership = ZeOwnership::transfer,
               property_list properties = {})
      : NativeHandle(native), Ownership(ownership), Properties(std::move(properties)),
        Device(target) {}

  ZeQueue NativeHandle;
  ZeOwnership Ownership;
  property_list Properties;
  device Device;

  NativeOffer as_offer() const {
    NativeOffer offer = ze_offer(NativeHandle, Ownership);
    offer.devices = {Device};
    offer.properties = Properties;
    return offer;
  }
};

struct ZeKernelInput {
  kernel_bundle<bundle_state::executable> KernelBundle;
  ze_kernel_handle_t NativeHandle;
  ZeOwnership Ownership = ZeOwnership::transfer;

  NativeOffer as_offer() const {
    NativeOffer offer = ze_offer(NativeHandle, Ownership);
    offer.bundle = &KernelBundle;
    return offer;
  }
};

template <int Dimensions> struct ZeImageInput {
  ze_image_handle_t ZeImageHandle;
  image_channel_order ChanOrder;
  image_channel_type ChanType;
  range<Dimensions> Range;
  ZeOwnership Ownership = ZeOwnership::transfer;

  NativeOffer as_offer() const { return ze_offer(ZeImageHandle, Ownership); }
};

inline constexpr backend ze_backend = backend::ext_oneapi_level_zero;

template <> struct NativeReturn<ze_backend, platform> : NativeIs<ze_driver_handle_t> {};
template <> struct NativeReturn<ze_backend, device> : NativeIs<ze_device_handle_t> {};
template <> struct NativeReturn<ze_backend, context> : NativeIs<ze_context_handle_t> {};
template <> struct NativeInput<ze_backend, context> : NativeIs<ZeContextInput> {};
template <> struct NativeReturn<ze_backend, queue> : NativeIs<ZeQueue> {};
template <> struct NativeInput<ze_backend, queue> : NativeIs<ZeQueueInput> {};
template <> struct NativeReturn<ze_backend, event> : NativeIs<ze_event_handle_t> {};
template <> struct NativeInput<ze_backend, event> : NativeIs<ZeInput<ze_event_handle_t>> {};
template <> struct NativeReturn<ze_backend, kernel> : NativeIs<ze_kernel_handle_t> {};
template <> struct NativeInput<ze_backend, kernel> : NativeIs<ZeKernelInput> {};

template <bundle_state State>
struct NativeReturn<ze_backend, kernel_bundle<State>> : NativeIs<std::vector<ze_module_handle_t>> {
};
template <bundle_state State>
struct NativeInput<ze_backend, kernel_bundle<State>> : NativeIs<ZeInput<ze_module_handle_t>> {};

template <typename T, int Dimensions, typename AllocatorT>
struct NativeReturn<ze_backend, buffer<T, Dimensions, AllocatorT>> : NativeIs<void *> {};
template <typename T, int Dimensions, typename AllocatorT>
struct NativeInput<ze_backend, buffer<T, Dimensions, AllocatorT>> : NativeIs<ZeInput<void *>> {};

template <int Dimensions, typename AllocatorT>
struct NativeReturn<ze_backend, image<Dimensions, AllocatorT>> : NativeIs<ze_image_handle_t> {};
template <int Dimensions, typename AllocatorT>
struct NativeInput<ze_backend, image<Dimensions, AllocatorT>> : NativeIs<ZeImageInput<Dimensions>> {
};

} // namespace detail

/// The extension's earlier name.
namespace level_zero {
using ext::oneapi::level_zero::ownership;
} // namespace level_zero

SCYTHE_END_SYCL
