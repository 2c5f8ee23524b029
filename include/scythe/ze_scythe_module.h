/* ZE_scythe_module: what Scythe's Level Zero driver offers beyond the specification.
 *
 * Nothing here holds a handle, which a loader with several drivers would not translate, or goes in
 * a chain of extensions, which the validation layer would refuse.
 * A later version may only add to these layouts, or add new ones. */
#pragma once

#include <level_zero/ze_api.h>

#define ZE_SCYTHE_MODULE_NAME "ZE_scythe_module"
#define ZE_SCYTHE_MODULE_VERSION ZE_MAKE_VERSION(1, 0)

/* A device, by its place in the list that zeDeviceGet gives. */
typedef struct {
  ze_driver_uuid_t driver;
  uint32_t index;
} ze_scythe_device_t;

/* The strings last until the process ends. */
typedef struct {
  const char *vendor;
  /* As SYCL's `architecture` spells it. */
  const char *architecture;
  ze_bool_t knowsFreeMemory;
} ze_scythe_device_properties_t;

/* One object's code for a kernel: a scythe::abi::ModuleDescriptor, and a place in it. */
typedef struct {
  const void *module;
  uint32_t index;
} ze_scythe_registration_t;

/* The input of a native module that holds one kernel of this process. */
typedef struct ze_scythe_resident_kernel {
  /* ZE_SCYTHE_MODULE_VERSION. */
  uint32_t version;
  /* Its own address, which tells it from the contents of a file. */
  const struct ze_scythe_resident_kernel *self;
  /* A scythe::abi::Kernel. */
  const void *kernel;
  const char *name;
  uint32_t registrationCount;
  const ze_scythe_registration_t *registrations;
} ze_scythe_resident_kernel_t;

/* The index of a native kernel's argument that is a ze_scythe_launch_t. */
#define ZE_SCYTHE_LAUNCH_ARGUMENT 0x53430000U

/* Stands for the arguments, the sizes and the group counts of the next launch alone. */
typedef struct {
  /* The function object, which is copied when the argument is set. */
  const void *closure;
  uint64_t globalSize[3];
  uint64_t globalOffset[3];
  /* Ignored unless the kernel was written for an nd_range. */
  uint64_t groupSize[3];
  uint64_t localBytes;
  /* Optional. Is told of a failure, on any thread, before a later event of the list is signalled.
   * The device is then not lost. */
  void (*report)(void *listener, ze_result_t result, const char *message);
  void *listener;
} ze_scythe_launch_t;

/* Functions, for zeDriverGetExtensionFunctionAddress. */

/* "zeScytheGetDeviceProperties" */
typedef ze_result_t (*ze_pfnScytheGetDeviceProperties_t)(const ze_scythe_device_t *device,
                                                         ze_scythe_device_properties_t *properties);
/* "zeScytheGetFreeMemory" */
typedef ze_result_t (*ze_pfnScytheGetFreeMemory_t)(const ze_scythe_device_t *device,
                                                   uint64_t *bytes);
/* "zeScytheGetGlobal": the device's copy of a scythe::abi::DeviceGlobal, made on first use. */
typedef ze_result_t (*ze_pfnScytheGetGlobal_t)(const ze_scythe_device_t *device, const void *global,
                                               void **address);
/* "zeScytheForgetModule": a ModuleDescriptor is about to be unloaded, and has no modules left. */
typedef void (*ze_pfnScytheForgetModule_t)(const void *module);
/* "zeScytheGetLastError": why the calling thread's latest call failed. It may be empty. */
typedef const char *(*ze_pfnScytheGetLastError_t)(void);
