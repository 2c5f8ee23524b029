// What the steps that copy a loop's body ask about it.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>

namespace scythe::nvptx {

/// In instructions, with those of inner loops.
std::size_t size_of(const llvm::Loop &loop);

bool has_convergent_call(const llvm::Loop &loop);

/// Whether its trips can be counted, but only by dividing by a variable.
bool divides_to_count(const llvm::Loop &loop, llvm::ScalarEvolution &evolution);

} // namespace scythe::nvptx
