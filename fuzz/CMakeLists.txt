# This project's own fuzzing programs. Their sanitizers come from the preset, or from OSS-Fuzz's $CXXFLAGS.
plumbline_sources(harness harness)
list(FILTER harness EXCLUDE REGEX "_main\\.cpp$")
add_library(plumbline_fuzz_harness OBJECT ${harness})
target_link_libraries(plumbline_fuzz_harness PUBLIC plumbline::props)

# The targets in `folder`, as NAME_replay and, given an engine, as NAME.
function(add_programs name folder)
  plumbline_sources(sources ${folder})
  add_library(${name}_targets OBJECT ${sources})
  target_link_libraries(${name}_targets PUBLIC plumbline::props)
  add_executable(${name}_replay harness/replay_main.cpp)
  target_link_libraries(${name}_replay PRIVATE ${name}_targets plumbline_fuzz_harness)
  if(PLUMBLINE_FUZZ_ENGINE)
    add_executable(${name} harness/libfuzzer_main.cpp)
    target_link_libraries(${name} PRIVATE ${name}_targets plumbline_fuzz_harness ${PLUMBLINE_FUZZ_ENGINE})
  endif()
endfunction()

add_programs(plumbline_fuzz targets)
plumbline_sources(mutators mutators)
add_library(plumbline_fuzz_mutators STATIC ${mutators})
target_link_libraries(plumbline_fuzz_mutators PUBLIC plumbline::props)
target_link_libraries(plumbline_fuzz_targets PUBLIC plumbline_fuzz_mutators)

if(PLUMBLINE_FUZZ_GUIDANCE)
  add_programs(plumbline_canary canary)
  # Only what is worth steering by. The models would be several times slower with it, and what goes without
  # is compiled just as for the tests, so ccache serves both builds.
  foreach(target plumbline_core plumbline_fuzz_targets plumbline_canary_targets)
    target_compile_options(${target} PRIVATE ${PLUMBLINE_FUZZ_GUIDANCE})
  endforeach()
  plumbline_sources(guides ../props/json ../props/generate ../props/checks)
  set_property(SOURCE ${guides} ../props/gate/protocol.cpp ../props/gate/baseline.cpp
               TARGET_DIRECTORY plumbline_props APPEND PROPERTY COMPILE_OPTIONS ${PLUMBLINE_FUZZ_GUIDANCE})
endif()

if(PLUMBLINE_TESTS)
  add_test(NAME fuzz_corpus COMMAND plumbline_fuzz_replay --replay --corpus=corpus
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME fuzz_driver COMMAND python3 -B -m unittest discover -s fuzz/driver -p *_test.py
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
