# plumbline_add_fuzzer(NAME SOURCES file... [INSTRUMENT target...] [LIBRARIES item...] [CORPUS folder])
#
# Makes fuzz targets of the adapter that `plumbline::Adapter make_adapter()` returns. docs/fuzzing.md has more.
#
#   NAME           the libFuzzer program (with clang only)
#   NAME_replay    the same targets with no fuzzing engine, for any compiler
#   NAME_campaign  a script that shares time among the targets, and keeps findings in CORPUS
#
# SOURCES are compiled with coverage and the sanitizers. So are the INSTRUMENT targets, for all that links
# them, so fuzz in a build folder of its own. LIBRARIES are linked as they are.
function(plumbline_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CORPUS "SOURCES;INSTRUMENT;LIBRARIES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "plumbline_add_fuzzer does not know these arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_CORPUS)
    set(arg_CORPUS corpus)
  endif()
  cmake_path(ABSOLUTE_PATH arg_CORPUS)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB harness ${here}/harness/*.cpp)
  list(FILTER harness EXCLUDE REGEX "_main\\.cpp$")

  add_library(${name}_objects OBJECT ${arg_SOURCES} ${harness})
  target_include_directories(${name}_objects SYSTEM PUBLIC ${here}/..)
  target_link_libraries(${name}_objects PUBLIC plumbline::props ${arg_INSTRUMENT} ${arg_LIBRARIES})
  add_executable(${name}_replay ${here}/harness/replay_main.cpp)
  target_link_libraries(${name}_replay PRIVATE ${name}_objects)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(STATUS "libFuzzer needs clang, so there is ${name}_replay but no ${name}")
    return()
  endif()

  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  foreach(target IN LISTS arg_INSTRUMENT ITEMS ${name}_objects)
    target_compile_options(${target} PRIVATE ${sanitizers} -g -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${sanitizers})
  endforeach()
  add_executable(${name} ${here}/harness/libfuzzer_main.cpp)
  target_link_libraries(${name} PRIVATE ${name}_objects)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  file(GENERATE OUTPUT $<TARGET_FILE_DIR:${name}>/${name}_campaign
       CONTENT "#!/bin/sh\nexec '${here}/campaign' --program '$<TARGET_FILE:${name}>' --corpus '${arg_CORPUS}' \
--work '${CMAKE_CURRENT_BINARY_DIR}/${name}_work' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()
