// Command graphs: commands that are described once, and submitted together many times.
#pragma once

#include <sycl/ext/oneapi/experimental/graph/command_graph.hpp>
#include <sycl/ext/oneapi/experimental/graph/dynamic.hpp>
