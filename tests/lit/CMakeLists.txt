# Each folder tests one part of the compiler.
file(GLOB entries RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *)
list(REMOVE_ITEM entries CMakeLists.txt .clang-format)
foreach(folder IN LISTS entries)
  scythe_add_lit_test(lit.${folder} lit/${folder})
endforeach()
