using ::scythe::compat::args_selector;

/// The value of `SYCL_LANGUAGE_VERSION`, which a compiler other than scythe++ does not define.
inline int get_sycl_language_version() { return 202012; }
