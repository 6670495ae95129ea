find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(plumbline_bench ${sources})
target_link_libraries(plumbline_bench PRIVATE plumbline_testing benchmark::benchmark_main)
