# Adds to `target` a source that defines all_resources() as the files under the given folders of the project.
# The assembler includes them, which is far quicker than compiling arrays of bytes.
function(plumbline_embed target)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*")
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS ${ARGN})
  list(FILTER paths EXCLUDE REGEX "/kits/.*/(__pycache__|node_modules|target|build|\\.[a-z]+_cache)/")
  set(index 0)
  foreach(path IN LISTS paths)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
    set(begin plumbline_resource_${index})
    string(APPEND symbols
      "asm(R\"(.pushsection .rodata\n${begin}: .incbin \"${path}\"\n${begin}_end:\n.popsection)\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const std::uint8_t ${begin}[], ${begin}_end[];\n")
    string(APPEND entries "      {\"${name}\", {${begin}, ${begin}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(CONFIGURE OUTPUT all_resources.cpp @ONLY CONTENT [[
#include "props/io/resources.h"

@symbols@
std::span<const plumbline::Resource> plumbline::all_resources() {
  static const std::vector<Resource> all = {
@entries@  };
  return all;
}
]])
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/all_resources.cpp PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_resources.cpp)
endfunction()
