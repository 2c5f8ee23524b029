scythe_add_subdirectories(common nvptx)

add_custom_target(scythe-devicelib ALL)
foreach(part common nvptx)
  if(TARGET scythe-devicelib-${part})
    add_dependencies(scythe-devicelib scythe-devicelib-${part})
  endif()
endforeach()
