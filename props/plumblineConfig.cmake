# find_package(plumbline) gives plumbline::core and plumbline::props. With `COMPONENTS core` it gives only
# the first, and needs no other package.
include(${CMAKE_CURRENT_LIST_DIR}/core.cmake)
if(plumbline_FIND_COMPONENTS STREQUAL "core" OR NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/props.cmake)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(pugixml)
find_dependency(simdjson)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/props.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/fuzz/plumblineFuzz.cmake)
