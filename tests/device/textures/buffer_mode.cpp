#define DPCT_USM_LEVEL_NONE
#include "accessed.hpp"

namespace scythe::test {

COMPAT_TEST(BufferMode, TexturesStepByThePitchAndAliasTheirMemory) { check_pitched_textures(); }

} // namespace scythe::test
