plumbline_sources(sources .)
add_library(plumbline_core STATIC ${sources})
add_library(plumbline::core ALIAS plumbline_core)
set_target_properties(plumbline_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON)
target_compile_features(plumbline_core PUBLIC cxx_std_20)
target_include_directories(plumbline_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/plumbline>)
# The original rounds after every operation, so a fused multiply-add would change where rays land.
target_compile_options(plumbline_core PRIVATE -ffp-contract=off)
