# The gate and the round trips are timed as the program is built; libFuzzer needs a build of its own.
if(NOT PLUMBLINE_FUZZ_ENGINE)
  add_executable(plumbline_rivals main.cpp round_trips.cpp answers.cpp)
  target_link_libraries(plumbline_rivals PRIVATE plumbline_testing)
  return()
endif()

add_executable(plumbline_byte_fuzzer byte_fuzzer.cpp answers.cpp)
target_link_libraries(plumbline_byte_fuzzer PRIVATE plumbline::props ${PLUMBLINE_FUZZ_ENGINE})
target_compile_options(plumbline_core PRIVATE -fsanitize=fuzzer-no-link)
target_link_options(plumbline_core INTERFACE -fsanitize=fuzzer-no-link)
plumbline_sources(guides ${PROJECT_SOURCE_DIR}/props/model ${PROJECT_SOURCE_DIR}/props/faults)
set_property(SOURCE ${guides} TARGET_DIRECTORY plumbline_props APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
