find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)

plumbline_sources(sources json io generate model checks faults gate inspect)
add_library(plumbline_props STATIC ${sources})
add_library(plumbline::props ALIAS plumbline_props)
set_target_properties(plumbline_props PROPERTIES EXPORT_NAME props)
target_link_libraries(plumbline_props PUBLIC plumbline::core fmt::fmt PRIVATE simdjson::simdjson pugixml::pugixml Threads::Threads)
include(io/resources.cmake)
plumbline_embed(plumbline_props corpus/recorded corpus/regressions props/adapters/kits)

plumbline_sources(sources cli)
add_executable(plumbline ${sources})
target_link_libraries(plumbline PRIVATE plumbline::props CLI11::CLI11)
# Parsing options takes no time to speak of, but optimizing the parser takes a quarter of a minute.
set_source_files_properties(cli/main.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS PLUMBLINE_VERSION="${PROJECT_VERSION}")

if(PLUMBLINE_TESTS OR PLUMBLINE_BENCHMARKS)
  find_package(LibLZMA REQUIRED)
  plumbline_sources(sources testing)
  add_library(plumbline_testing STATIC ${sources})
  target_link_libraries(plumbline_testing PUBLIC plumbline::props PRIVATE LibLZMA::LibLZMA)
endif()
