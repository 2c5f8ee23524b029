# Usage: cmake -DHEADER=lib/scythe/toolchain.h -P HashToolchain.cmake
#
# Writes the hash of the files beside HEADER into it, and touches it only if that has changed.
# scythe++ includes it everywhere, so that Ninja, make and ccache never keep a stale object.

cmake_path(GET HEADER PARENT_PATH folder)
file(GLOB parts "${folder}/*")
list(REMOVE_ITEM parts "${HEADER}")
foreach(part IN LISTS parts)
  file(SHA1 "${part}" part_hash)
  string(SHA1 hash "${hash}${part_hash}")
endforeach()

# A comment would not reach the preprocessed text that ccache reads, and a declaration may not come
# before the `module;` of a module unit.
file(CONFIGURE OUTPUT "${HEADER}" @ONLY CONTENT [[
#ifdef __cplusplus
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpedantic"
#ident "Scythe's toolchain @hash@"
#pragma clang diagnostic pop
#endif
]])
