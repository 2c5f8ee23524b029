// Each file of this folder lists names that both faces offer, and is included in their namespaces.
using ::scythe::compat::backend_error;
using ::scythe::compat::default_error;
using ::scythe::compat::err0;
using ::scythe::compat::err1;
using ::scythe::compat::error_code;
using ::scythe::compat::get_error_string_dummy;
using ::scythe::compat::success;
