// Thrust and the device-wide parts of CUB, on oneDPL.
#pragma once

#include <dpct/dpl_extras/onedpl.h>

#ifdef SCYTHE_HAS_ONEDPL
#include <dpct/dpl_extras/algorithm.h>
#include <dpct/dpl_extras/dpcpp_extensions.h>
#include <dpct/dpl_extras/functional.h>
#include <dpct/dpl_extras/iterators.h>
#include <dpct/dpl_extras/memory.h>
#include <dpct/dpl_extras/numeric.h>
#include <dpct/dpl_extras/vector.h>
#endif
