using ::scythe::compat::args_selector;

inline int get_sycl_language_version() { return SYCL_LANGUAGE_VERSION; }
