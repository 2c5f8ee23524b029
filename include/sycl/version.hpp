// Versions. Build systems read this file as text, so each is a plain definition.
#pragma once

#define SCYTHE_VERSION_MAJOR 0
#define SCYTHE_VERSION_MINOR 1
#define SCYTHE_VERSION_PATCH 0

// The release of DPC++ whose dialect Scythe speaks.
#define __LIBSYCL_MAJOR_VERSION 8
#define __LIBSYCL_MINOR_VERSION 0
#define __LIBSYCL_PATCH_VERSION 0
#ifndef __SYCL_COMPILER_VERSION
#define __SYCL_COMPILER_VERSION 20260112
#endif
