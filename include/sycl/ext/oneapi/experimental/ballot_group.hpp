// DPC++'s name for the header that has `ballot_group`.
#pragma once

#include <sycl/ext/oneapi/experimental/non_uniform_groups.hpp>
