// CUDA's external memory and semaphores, and graphics resources made from file descriptors.
//
// An import takes its descriptor and closes it, whether or not it succeeds.
#pragma once

#include <scythe/compat/images/array.hpp>

namespace scythe::compat::experimental {

/// A descriptor, and what kind of thing it stands for.
template <typename HandleType> class ExternalHandle {
public:
  int get_fd_handle() const { return descriptor_; }
  HandleType get_handle_type() const { return type_; }
  int get_flags() const { return flags_; }

  void set_fd_handle(int descriptor) { descriptor_ = descriptor; }
  void set_handle_type(HandleType type) { type_ = type; }
  void set_flags(int flags) { flags_ = flags; }

private:
  int descriptor_ = -1;
  HandleType type_ = HandleType::opaque_fd;
  int flags_ = 0;
};

/// `cudaExternalMemoryHandleDesc`. Its only flag is 1, for a dedicated allocation.
class external_mem_handle_desc : public ExternalHandle<bindless::external_mem_handle_type> {
public:
  unsigned long long get_res_size() const { return bytes_; }
  void set_res_size(unsigned long long bytes) { bytes_ = bytes; }

private:
  unsigned long long bytes_ = 0;
};

/// `cudaExternalSemaphoreHandleDesc`. There are no flags.
class external_sem_handle_desc : public ExternalHandle<bindless::external_semaphore_handle_type> {};

/// `cudaExternalMemoryBufferDesc`. There are no flags.
class external_mem_buf_desc {
public:
  std::uint64_t get_res_size() const { return bytes_; }
  std::uint64_t get_mem_offset() const { return offset_; }
  unsigned get_flags() const { return flags_; }

  void set_res_size(std::uint64_t bytes) { bytes_ = bytes; }
  void set_mem_offset(std::uint64_t offset) { offset_ = offset; }
  void set_flags(unsigned flags) { flags_ = flags; }

private:
  std::uint64_t bytes_ = 0, offset_ = 0;
  unsigned flags_ = 0;
};

/// `cudaExternalMemoryMipmappedArrayDesc`. Layers count as depth.
class external_mem_img_desc {
public:
  sycl::range<3> get_size() const { return size_; }
  image_channel get_image_channel() const { return channel_; }
  unsigned get_num_levels() const { return levels_; }
  bindless::image_type get_image_type() const {
    const bool has_levels = type_ == bindless::image_type::standard && levels_ > 1;
    return has_levels ? bindless::image_type::mipmap : type_;
  }
  std::uint64_t get_mem_offset() const { return offset_; }

  void set_size(const sycl::range<3> &size) { size_ = size; }
  void set_image_channel(const image_channel &channel) { channel_ = channel; }
  void set_num_levels(unsigned levels) { levels_ = levels; }
  void set_image_type(bindless::image_type type) { type_ = type; }
  void set_mem_offset(std::uint64_t offset) { offset_ = offset; }

  bindless::image_descriptor describe() const {
    return describe_array(channel_, size_, type_, levels_);
  }

private:
  sycl::range<3> size_{0, 0, 0};
  image_channel channel_ = image_channel::create<float>();
  unsigned levels_ = 1;
  bindless::image_type type_ = bindless::image_type::standard;
  std::uint64_t offset_ = 0;
};

/// The value that a timeline semaphore is to reach.
class external_sem_params {
public:
  unsigned long long get_value() const { return value_; }
  void set_value(unsigned long long value) { value_ = value; }

private:
  unsigned long long value_ = 0;
};

/// `cudaExternalSemaphore_t` points to one. It owns the semaphore.
class SCYTHE_API external_sem_wrapper {
public:
  external_sem_wrapper(bindless::external_semaphore semaphore,
                       bindless::external_semaphore_handle_type type,
                       const sycl::queue &home = current_queue());

  bindless::external_semaphore get() const { return {name_.get(), type_}; }
  bindless::external_semaphore_handle_type get_handle_type() const { return type_; }

private:
  struct Release {
    SCYTHE_API void operator()(sycl::detail::ExternalSemaphoreName *name) const;

    sycl::device device;
    sycl::context context;
  };

  std::unique_ptr<sycl::detail::ExternalSemaphoreName, Release> name_;
  bindless::external_semaphore_handle_type type_;
};

using external_sem_wrapper_ptr = external_sem_wrapper *;

SCYTHE_API void import_external_memory(bindless::external_mem *memory,
                                       const external_mem_handle_desc *handle);
/// The caller deletes the result.
SCYTHE_API void import_external_semaphore(external_sem_wrapper **semaphore,
                                          const external_sem_handle_desc *handle);

/// `values` may be null if no semaphore is a timeline.
SCYTHE_API void submit_semaphores(sycl::queue &queue, bool signals,
                                  external_sem_wrapper *const *semaphores,
                                  const external_sem_params *values, unsigned count);

/// `cudaGraphicsResource`: imported memory that is a buffer or an image while it is mapped.
class SCYTHE_API external_mem_wrapper_base {
public:
  external_mem_wrapper_base(const external_mem_wrapper_base &) = delete;
  external_mem_wrapper_base &operator=(const external_mem_wrapper_base &) = delete;
  /// Unmaps it.
  virtual ~external_mem_wrapper_base();

  bindless::external_mem get_external_mem() const noexcept { return _res_external_mem; }

  bool is_mapped() const { return pointer_ != nullptr || array_ != nullptr; }
  void map_resource(const sycl::queue &queue);
  /// Waits for the queue, so that the memory's owner sees what it wrote.
  void unmap_resource(sycl::queue queue);

  // These throw unless it is mapped, and is of their kind. What they give ends with the mapping.

  void get_mapped_pointer(void **pointer, std::size_t *bytes) const;
  image_mem_wrapper *get_mapped_mipmapped_array() const;
  image_mem_wrapper *get_sub_resource_mapped_array(unsigned layer, unsigned level) const;

protected:
  /// `flags` are `cudaGraphicsRegisterFlags`. A mapping allows all that they may ask for.
  external_mem_wrapper_base(bindless::external_mem memory, unsigned flags);

  // For a derived class to fill in.
  unsigned _res_reg_flags;
  bool _res_is_buffer = false;
  std::size_t _res_size_bytes = 0;
  std::size_t _res_offset_bytes = 0;
  bindless::image_descriptor _res_img_desc;
  bindless::external_mem _res_external_mem;

private:
  void check_use(bool as_buffer) const;

  std::shared_ptr<void> pointer_;
  std::unique_ptr<image_mem_wrapper> array_;
};

using external_mem_wrapper_ptr = external_mem_wrapper_base *;

/// Imports memory to the current device, and owns it.
class SCYTHE_API external_mem_wrapper : public external_mem_wrapper_base {
public:
  external_mem_wrapper(const external_mem_handle_desc &handle, const external_mem_buf_desc &buffer,
                       unsigned flags = 0);
  external_mem_wrapper(const external_mem_handle_desc &handle, const external_mem_img_desc &image,
                       unsigned flags = 0);
  /// `bytes` is the size of all the memory behind the descriptor.
  template <typename Description>
  external_mem_wrapper(int descriptor, std::size_t bytes, const Description &content,
                       unsigned flags = 0)
      : external_mem_wrapper(handle_of(descriptor, bytes), content, flags) {}
  /// For a buffer that ends its memory.
  external_mem_wrapper(int descriptor, const external_mem_buf_desc &buffer)
      : external_mem_wrapper(descriptor, buffer.get_mem_offset() + buffer.get_res_size(), buffer) {}
  ~external_mem_wrapper() override;

private:
  external_mem_wrapper(const external_mem_handle_desc &handle, unsigned flags);
  static external_mem_handle_desc handle_of(int descriptor, std::size_t bytes);

  sycl::device device_ = current_device();
  sycl::context context_ = current_queue().get_context();
};

/// Maps or unmaps all of them, or none.
SCYTHE_API void change_mappings(sycl::queue &queue, bool maps,
                                const std::vector<external_mem_wrapper_base *> &resources);

} // namespace scythe::compat::experimental
