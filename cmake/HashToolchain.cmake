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

file(CONFIGURE OUTPUT "${HEADER}" @ONLY CONTENT [[
#ifdef __cplusplus
namespace scythe_toolchain_@hash@ {}
#endif
]])
