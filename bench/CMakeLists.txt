find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(plumbline_bench ${sources})
target_link_libraries(plumbline_bench PRIVATE plumbline_testing benchmark::benchmark_main)

find_package(SDL2 REQUIRED)
target_link_libraries(plumbline_bench PRIVATE SDL2::SDL2)
target_compile_definitions(plumbline_bench PRIVATE PLUMBLINE_PROGRAM="$<TARGET_FILE:plumbline>")
add_dependencies(plumbline_bench plumbline)

add_subdirectory(rivals)
