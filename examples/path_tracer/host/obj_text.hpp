// Reads OBJ and MTL files as people save them, into the strict form that tinyobjloader expects.
#pragma once

#include <filesystem>
#include <string>

namespace tracer {

struct ObjText {
  std::string geometry;
  /// All of the MTL files that it names. Each texture's path is absolute.
  std::string materials;
};

/// Throws, naming the line, for what tinyobjloader would silently misread.
ObjText read_obj_text(const std::filesystem::path &path);

/// Undoes what `read_obj_text` does to a name, so that it is one word.
std::string restore_spaces(std::string name);

void warn(const std::string &message);

} // namespace tracer
