cmake_minimum_required(VERSION 3.25)
project(adapter LANGUAGES CXX)

find_package(plumbline REQUIRED)
add_library(handlers adapter.cpp)
target_link_libraries(handlers PUBLIC plumbline::props)  # Add your library here.

# The adapter as a program, for `plumbline check`.
add_executable(adapter main.cpp)
target_link_libraries(adapter PRIVATE handlers)

# The same checks as GoogleTest tests, with no process between.
find_package(GTest)
if(GTest_FOUND)
  add_executable(adapter_test gtest_main.cpp)
  target_link_libraries(adapter_test PRIVATE handlers GTest::gtest)
endif()
