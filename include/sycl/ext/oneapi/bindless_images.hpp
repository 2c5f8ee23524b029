// sycl_ext_oneapi_bindless_images: images that kernels reach through plain handles.
#pragma once

#include <sycl/ext/oneapi/bindless_images_access.hpp>
#include <sycl/ext/oneapi/bindless_images_external.hpp>
#include <sycl/ext/oneapi/bindless_images_host.hpp>
#include <sycl/ext/oneapi/bindless_images_interop.hpp>
