#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Only a kernel can end its work-item. So each function that can raise an error and was not
/// inlined gets a last parameter, where it leaves the message as it returns, for its caller to
/// raise.
void return_raises(llvm::Module &module);

} // namespace scythe
