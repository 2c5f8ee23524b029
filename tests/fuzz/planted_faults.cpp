// Cases that go wrong on purpose once they are lowered, to test the harness itself.

#include "case.hpp"

#include <scythe/abi/builtins.hpp>

namespace fuzz {
namespace {

enum class Fault { wrong_value, crash, none };

template <Fault Planted> void launch(sycl::handler &handler, const Shape &, const Arguments &a) {
  handler.single_task([=] {
    if (Planted != Fault::none && __scythe_is_lowered())
      a.out->finals[5] = Planted == Fault::crash ? *a.nowhere : 1;
  });
}

} // namespace

const Case cases[] = {{1, 0, launch<Fault::wrong_value>, {}},
                      {2, 0, launch<Fault::crash>, {}},
                      {3, 0, launch<Fault::none>, {}}};
const std::size_t case_count = std::size(cases);

} // namespace fuzz
