#pragma once

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Replaces the addresses that mean nothing on a device. A `device_global` becomes a call of
/// `__scythe_device_global`; the result lists their symbols, by index. Functions, type information
/// and the keys of group memory become stand-ins that can only be compared.
std::vector<std::string> replace_host_addresses(llvm::Module &module);

} // namespace scythe::frontend
