#include "device_layer/library_file.hpp"

#include "device_layer/boundary.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <filesystem>
#include <fstream>
#include <optional>
#include <set>

namespace scythe::layer {
namespace {

constexpr const char *how_to_build =
    "; list its kernels with SCYTHE_KERNEL_LIBRARY, and build it with scythe++ -shared -fPIC";

template <typename T> std::optional<T> read_at(std::istream &file, std::uint64_t offset) {
  T value;
  file.seekg(static_cast<std::streamoff>(offset));
  return file.read(reinterpret_cast<char *>(&value), sizeof value) ? std::optional(value)
                                                                   : std::nullopt;
}

std::optional<std::uint32_t> version_in_notes(std::istream &file, const Elf64_Phdr &notes) {
  struct Note {
    Elf64_Nhdr header;
    char owner[8];
    std::uint32_t version;
  };
  const std::uint64_t unit = notes.p_align == 8 ? 8 : 4;
  const auto padded = [&](std::uint64_t bytes) { return (bytes + unit - 1) / unit * unit; };
  for (std::uint64_t at = 0; at + sizeof(Note) <= notes.p_filesz;) {
    const std::optional<Note> note = read_at<Note>(file, notes.p_offset + at);
    if (!note)
      break;
    if (note->header.n_type == abi::LibraryNote::type &&
        std::memcmp(note->owner, abi::LibraryNote::owner, sizeof abi::LibraryNote::owner) == 0)
      return note->version;
    at += padded(sizeof note->header + note->header.n_namesz) + padded(note->header.n_descsz);
  }
  return std::nullopt;
}

/// Whether the first and the last of these are in a file that is loaded.
template <typename T> bool is_loaded(const T *first, std::size_t count = 1) {
  Dl_info where;
  return dladdr(first, &where) != 0 && dladdr(first + std::max<std::size_t>(count, 1) - 1, &where);
}

bool is_sound(const abi::LibraryKernel *kernel) {
  return is_loaded(kernel) && is_loaded(reinterpret_cast<const char *>(kernel->launch)) &&
         is_loaded(reinterpret_cast<const char *>(kernel->id)) &&
         is_loaded(kernel->parameters, kernel->parameter_count);
}

bool is_sound(std::span<const abi::LibraryEntry> entries) {
  using Kind = abi::LibraryEntry::Kind;
  const std::size_t array_count =
      std::ranges::count(entries, Kind::array, &abi::LibraryEntry::kind);
  std::set<std::uint32_t> places;
  return std::ranges::all_of(entries, [&](const abi::LibraryEntry &entry) {
    return is_loaded(entry.name) &&
           (entry.kind == Kind::array
                ? entry.number < array_count && places.insert(entry.number).second
                : entry.kind <= Kind::fixed_kernel && entry.number != 0 && is_sound(entry.kernel));
  });
}

} // namespace

LibraryFile::LibraryFile(std::string path) : path_(std::move(path)), loaded_(nullptr, dlclose) {
  check_file();
  // Given a bare name, the loader would search its own folders.
  loaded_.reset(dlopen(std::filesystem::absolute(path_).c_str(), RTLD_NOW | RTLD_LOCAL));
  if (!loaded_)
    reject(concatenate("cannot be loaded: ", dlerror()));
  const auto *list =
      static_cast<const abi::Library *>(dlsym(loaded_.get(), "scythe_kernel_library"));
  check_list(list);
  entries_ = {list->entries, list->entry_count};
}

void LibraryFile::check_file() const {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path_, error);
  std::ifstream file;
  if (!error) {
    file.open(path_, std::ios::binary);
    error.assign(file ? 0 : errno, std::generic_category());
  }
  if (error)
    refuse(SCYTHE_ERROR_NOT_FOUND, "cannot read '", path_, "': ", error.message());

  const std::optional<Elf64_Ehdr> header = read_at<Elf64_Ehdr>(file, 0);
  if (!header || std::memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_type != ET_DYN ||
      header->e_machine != EM_X86_64)
    reject(concatenate("is not a shared library for x86-64", how_to_build));

  std::optional<std::uint32_t> version;
  for (std::uint64_t index = 0; index < header->e_phnum; ++index) {
    const auto segment = read_at<Elf64_Phdr>(file, header->e_phoff + index * sizeof(Elf64_Phdr));
    // The loader would map what is missing, and crash on touching it.
    if (!segment || segment->p_offset > size || segment->p_filesz > size - segment->p_offset)
      reject("is cut short or damaged; build or copy it again");
    if (segment->p_type == PT_NOTE && !version)
      version = version_in_notes(file, *segment);
  }
  if (!version)
    reject(concatenate("is not a kernel library", how_to_build));
  if (*version == 0 || *version > abi::library_version)
    reject(concatenate("is in format ", *version, ", and this runtime reads up to format ",
                       abi::library_version, "; use the runtime of the Scythe that built it"));
}

void LibraryFile::check_list(const abi::Library *list) const {
  if (list == nullptr)
    reject("does not export scythe_kernel_library; a version script must leave that global");
  if (list->magic != abi::library_magic || list->version != abi::library_version ||
      !is_loaded(list->entries, list->entry_count) || !is_sound({list->entries, list->entry_count}))
    reject("has a damaged list of kernels; build or copy it again");
}

void LibraryFile::reject(const std::string &reason) const {
  refuse(SCYTHE_ERROR_LIBRARY, "'", path_, "' ", reason);
}

} // namespace scythe::layer
