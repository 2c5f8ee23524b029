// The PTX instructions that the device library uses. It is compiled as host code, like kernels, so
// it names LLVM's intrinsics itself.
#pragma once

#include <cstdint>

namespace scythe::ptx {

using Mask = std::uint32_t;

std::uint32_t lane() asm("llvm.nvvm.read.ptx.sreg.laneid");
std::uint32_t environment_1() asm("llvm.nvvm.read.ptx.sreg.envreg1");
std::uint32_t environment_2() asm("llvm.nvvm.read.ptx.sreg.envreg2");

#define SCYTHE_AXIS(name, axis)                                                                    \
  std::uint32_t name##_##axis() asm("llvm.nvvm.read.ptx.sreg." #name "." #axis);
#define SCYTHE_REGISTER(name) SCYTHE_AXIS(name, x) SCYTHE_AXIS(name, y) SCYTHE_AXIS(name, z)
SCYTHE_REGISTER(tid)
SCYTHE_REGISTER(ntid)
SCYTHE_REGISTER(nctaid)
#undef SCYTHE_REGISTER
#undef SCYTHE_AXIS

/// The form that lets a warp's lanes arrive apart.
void barrier(std::uint32_t id) asm("llvm.nvvm.barrier.cta.sync.all");

Mask ballot(Mask members, bool vote) asm("llvm.nvvm.vote.ballot.sync");
std::uint32_t shuffle(Mask members, std::uint32_t value, std::uint32_t source,
                      std::uint32_t last_lane) asm("llvm.nvvm.shfl.sync.idx.i32");
std::uint32_t shuffle_xor(Mask members, std::uint32_t value, std::uint32_t distance,
                          std::uint32_t last_lane) asm("llvm.nvvm.shfl.sync.bfly.i32");

#define SCYTHE_REDUX(name)                                                                         \
  std::uint32_t redux_##name(std::uint32_t value, Mask members) asm("llvm.nvvm.redux."             \
                                                                    "sync." #name);
SCYTHE_REDUX(add)
SCYTHE_REDUX(min)
SCYTHE_REDUX(max)
SCYTHE_REDUX(umin)
SCYTHE_REDUX(umax)
SCYTHE_REDUX(and)
SCYTHE_REDUX(or)
SCYTHE_REDUX(xor)
#undef SCYTHE_REDUX

float sin(float) asm("llvm.nvvm.sin.approx.f");
float cos(float) asm("llvm.nvvm.cos.approx.f");
float exp2(float) asm("llvm.nvvm.ex2.approx.f32");
float log2(float) asm("llvm.nvvm.lg2.approx.f");
float divide(float, float) asm("llvm.nvvm.div.approx.f");

/// The lowering answers this last, once for each architecture.
[[gnu::const]] bool has_redux() asm("__scythe_has_redux");

} // namespace scythe::ptx
