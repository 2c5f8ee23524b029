// The device layer: devices, memory, textures and kernel libraries, for a host program in C99, C++
// or any language that can call C. Link with -lsycl.
//
// Any thread may call any function, but must not destroy what another is using. No exception comes
// out. A call that fails leaves its results unwritten, and the layer usable.
//
// A struct begins with its own size, so that later versions can add fields. Set `struct_size` to
// `sizeof` the struct, and all that you do not use to zero.
#ifndef SCYTHE_DEVICE_H
#define SCYTHE_DEVICE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// Errors

typedef enum scythe_status {
  SCYTHE_SUCCESS = 0,
  SCYTHE_ERROR_ARGUMENT = 1,
  /// A queue, library or texture that is null, destroyed, or of another device.
  SCYTHE_ERROR_HANDLE = 2,
  /// The wrong kind of memory, or too little of it.
  SCYTHE_ERROR_POINTER = 3,
  /// No such device, file, kernel or array.
  SCYTHE_ERROR_NOT_FOUND = 4,
  SCYTHE_ERROR_OUT_OF_MEMORY = 5,
  /// A file that is no kernel library, is damaged, or is from a later Scythe.
  SCYTHE_ERROR_LIBRARY = 6,
  /// This device cannot run that kernel.
  SCYTHE_ERROR_UNSUPPORTED = 7,
  /// A kernel or the driver failed.
  SCYTHE_ERROR_DEVICE = 8
} scythe_status;

/// The message of this thread's latest failure, or "". The next failure overwrites it.
const char *scythe_last_error(void);

typedef void (*scythe_error_callback)(scythe_status status, const char *message, void *user);
/// The thread that fails calls it, one thread at a time, and then returns the status as usual.
/// Once this returns, no other thread is in the previous callback. Null means none.
void scythe_set_error_callback(scythe_error_callback callback, void *user);

// Devices. They are numbered from 0, and keep their numbers until the process ends.

enum { SCYTHE_DEVICE_CPU = 1, SCYTHE_DEVICE_GPU = 2 };

/// Its strings last until the process ends.
typedef struct scythe_device_info {
  size_t struct_size;
  /// Unique, and the same in every run on this machine: the one to save in settings.
  const char *id;
  /// As ONEAPI_DEVICE_SELECTOR spells it, such as "cuda:0".
  const char *selector;
  const char *name;
  /// "native_cpu", "cuda", "opencl" or "level_zero".
  const char *backend;
  const char *driver_version;
  // None of these is ever 0.
  uint64_t memory_bytes;
  uint32_t kind;
  uint32_t multiprocessors;
  uint32_t threads_per_multiprocessor;
  uint32_t max_work_group_size;
} scythe_device_info;

typedef struct scythe_device_filter {
  size_t struct_size;
  /// Back ends' names between commas. Null admits all.
  const char *backends;
  /// Numbers between dots, such as "1.3.23904". A driver that gives no number passes.
  const char *least_driver_version;
  /// SCYTHE_DEVICE_CPU, SCYTHE_DEVICE_GPU, or 0 for both.
  uint32_t kinds;
  /// Hides a device that also passes through a more direct back end.
  uint32_t hide_duplicates;
} scythe_device_filter;

typedef enum scythe_report_format {
  SCYTHE_REPORT_TEXT = 0,
  SCYTHE_REPORT_JSON = 1
} scythe_report_format;

scythe_status scythe_device_count(uint32_t *count);
scythe_status scythe_device_get_info(uint32_t device, scythe_device_info *info);
/// Takes an id, a selector, a back end's name, "cpu", "gpu" or a number. Null gives SYCL's default.
scythe_status scythe_device_find(const char *name, uint32_t *device);
/// Gives null if the device passes, and otherwise the reason, which lasts until the process ends.
scythe_status scythe_device_why_hidden(uint32_t device, const scythe_device_filter *filter,
                                       const char **reason);
/// All that the device says of itself. The text lasts until the process ends.
scythe_status scythe_device_report(uint32_t device, scythe_report_format format, const char **text);

// Queues. Each runs its commands in order.

typedef struct scythe_queue_handle *scythe_queue;

scythe_status scythe_queue_create(uint32_t device, scythe_queue *queue);
/// Also returns the failure of any command since the last wait.
scythe_status scythe_queue_wait(scythe_queue queue);
/// Waits first. The queue is destroyed even if that fails.
scythe_status scythe_queue_destroy(scythe_queue queue);
/// Fills, copies and runs a kernel, and compares every value with the host's.
scythe_status scythe_self_test(scythe_queue queue);

// Memory. It belongs to the device, so it serves all of that device's queues and outlives them.
// A pointer may be anywhere in an allocation.

enum { SCYTHE_MEMORY_ORDINARY = 1, SCYTHE_MEMORY_HOST = 2, SCYTHE_MEMORY_DEVICE = 4 };

/// 0 bytes give null, as they do for the host.
scythe_status scythe_alloc_device(scythe_queue queue, size_t bytes, void **memory);
/// Host memory that the device can reach. `alignment` is a power of two, or 0.
scythe_status scythe_alloc_host(scythe_queue queue, size_t bytes, size_t alignment, void **memory);
/// Frees either kind, after the commands that were given. Freeing null does nothing.
scythe_status scythe_free(scythe_queue queue, void *memory);
/// Gives one of the bits above, or for SYCL's shared memory, two. Null is an error, and so is the
/// memory of another device.
scythe_status scythe_memory_kind(scythe_queue queue, const void *pointer, uint32_t *kind);

// These are asynchronous, except that a copy to or from host memory that is not from
// `scythe_alloc_host` has finished when the call returns.
scythe_status scythe_copy_to_device(scythe_queue queue, void *to, const void *from, size_t bytes);
scythe_status scythe_copy_to_host(scythe_queue queue, void *to, const void *from, size_t bytes);
scythe_status scythe_copy_on_device(scythe_queue queue, void *to, const void *from, size_t bytes);
/// Writes `count` copies of the pattern to either kind of allocation.
scythe_status scythe_fill(scythe_queue queue, void *to, const void *pattern, size_t pattern_bytes,
                          size_t count);

// Textures. They belong to the device too.

/// A kernel reads it as a `sampled_image_handle`, from an argument or from memory.
typedef uint64_t scythe_texture;

enum {
  SCYTHE_TEXEL_FLOAT = 0,
  SCYTHE_TEXEL_HALF = 1,
  SCYTHE_TEXEL_UNORM8 = 2,
  SCYTHE_TEXEL_UNORM16 = 3
};
enum {
  SCYTHE_EDGE_REPEAT = 0,
  SCYTHE_EDGE_MIRROR = 1,
  SCYTHE_EDGE_CLAMP = 2,
  SCYTHE_EDGE_ZERO = 3
};
enum { SCYTHE_FILTER_LINEAR = 0, SCYTHE_FILTER_NEAREST = 1 };

/// Coordinates run from 0 to 1.
typedef struct scythe_texture_desc {
  size_t struct_size;
  /// An axis that the texture lacks has the size 0.
  uint32_t width, height, depth;
  /// 1, 2 or 4.
  uint32_t channels;
  /// More than 1 makes a mipmap. Each level has half the sides of the last, rounded down.
  uint32_t levels;
  uint32_t texel;
  uint32_t edge;
  /// Within a level, and between levels.
  uint32_t filter;
} scythe_texture_desc;

scythe_status scythe_texture_create(scythe_queue queue, const scythe_texture_desc *desc,
                                    scythe_texture *texture);
/// Fills one level with packed texels from any memory. It waits as a copy does.
scythe_status scythe_texture_write(scythe_queue queue, scythe_texture texture, uint32_t level,
                                   const void *texels, size_t bytes);
scythe_status scythe_texture_destroy(scythe_queue queue, scythe_texture texture);

// Kernel libraries, which <scythe/kernel_library.hpp> makes.

typedef struct scythe_library_handle *scythe_library;

/// Its strings and lists last until the library is unloaded.
typedef struct scythe_library_info {
  size_t struct_size;
  /// In the order of the library's list, which gives each kernel its index.
  const char *const *kernel_names;
  const char *const *array_names;
  uint32_t kernel_count;
  uint32_t array_count;
} scythe_library_info;

/// Each load is for one device, and has bindings of its own.
scythe_status scythe_library_load(uint32_t device, const char *path, scythe_library *library);
/// Kernels that were launched still finish.
scythe_status scythe_library_unload(scythe_library library);
scythe_status scythe_library_get_info(scythe_library library, scythe_library_info *info);
/// Gives an array device memory, or null, for the launches that follow. A kernel that takes the
/// arrays needs every one of them to have been bound.
scythe_status scythe_bind_array(scythe_library library, const char *name, const void *memory);

scythe_status scythe_kernel_find(scythe_library library, const char *name, uint32_t *kernel);
/// The size that launches use: the fixed one, or as much of the preferred one as the device allows.
scythe_status scythe_kernel_work_group_size(scythe_library library, uint32_t kernel,
                                            uint32_t *size);
/// Rounds `work_items` up to whole work-groups. `arguments[i]` points to the value of argument i,
/// which is copied before the call returns. A pointer's value must be null or in an allocation.
scythe_status scythe_launch(scythe_queue queue, scythe_library library, uint32_t kernel,
                            size_t work_items, void *const *arguments, uint32_t argument_count);
scythe_status scythe_launch_by_name(scythe_queue queue, scythe_library library, const char *kernel,
                                    size_t work_items, void *const *arguments,
                                    uint32_t argument_count);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
