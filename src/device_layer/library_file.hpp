// A kernel library's file, checked and loaded.
#pragma once

#include <scythe/abi/library.hpp>

#include <memory>
#include <span>
#include <string>

namespace scythe::layer {

class LibraryFile {
public:
  /// Refuses a file that is foreign, cut short or of a later format before any of its code runs,
  /// and one whose list is damaged before that is used.
  explicit LibraryFile(std::string path);

  const std::string &path() const { return path_; }
  std::span<const abi::LibraryEntry> entries() const { return entries_; }

private:
  void check_file() const;
  void check_list(const abi::Library *list) const;
  [[noreturn]] void reject(const std::string &reason) const;

  std::string path_;
  std::unique_ptr<void, int (*)(void *)> loaded_;
  std::span<const abi::LibraryEntry> entries_;
};

} // namespace scythe::layer
