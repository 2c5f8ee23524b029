// Keeps `dlclose` from unmapping code that the runtime has yet to run.
#pragma once

#include <memory>

namespace scythe::runtime {

/// A module has announced itself. `handle` is its object's `__dso_handle`, or null if unknown.
void add_module_of_library(const void *module, void *handle);
/// Waits for its library's work.
void remove_module_of_library(const void *module);

/// While this lives, unloading the library that holds `code` waits, and it does so before that
/// library's globals are destroyed. Null for the program itself.
using LibraryUse = std::shared_ptr<const void>;
LibraryUse use_library_of(const void *code);

} // namespace scythe::runtime
