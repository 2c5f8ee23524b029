// Another name for the header of property lists.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
