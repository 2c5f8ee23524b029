// SYCL_EXTERNAL lets a kernel call a function that another file defines.
#pragma once

#ifdef __SCYTHE_PLUGIN__
#define SYCL_EXTERNAL __attribute__((__annotate__("scythe.external")))
#else
#define SYCL_EXTERNAL
#endif
