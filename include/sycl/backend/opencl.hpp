// The OpenCL back end's interop, with OpenCL's own header if that is installed.
#pragma once

#if __has_include(<CL/cl.h>)
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>
#endif

#include <sycl/backend.hpp>
