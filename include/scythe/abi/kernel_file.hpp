// The stored form of a kernel file, which is a native module of the Level Zero driver: a header,
// and then a shared library that holds the kernels. What follows that is ignored.
#pragma once

#include <cstdint>
#include <string_view>

namespace scythe::abi {

/// As in PNG, any conversion of text changes it.
inline constexpr char kernel_file_magic[8] = {'\x89', 'S', 'C', 'K', '\r', '\n', '\x1a', '\n'};
inline constexpr std::uint32_t kernel_file_version = 1;

/// Every version starts with the first two members.
struct KernelFileHeader {
  char magic[8];
  std::uint32_t version;
  /// Zero.
  std::uint32_t reserved;
  std::uint64_t library_bytes;
  std::uint64_t library_checksum;
};

/// 64-bit FNV-1a.
constexpr std::uint64_t kernel_file_checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes)
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

} // namespace scythe::abi
