cmake_minimum_required(VERSION 3.25)
project(tiles LANGUAGES C CXX)

add_library(tiles tiles.c)

find_package(plumbline REQUIRED)
plumbline_add_fuzzer(tiles_fuzz SOURCES adapter.cpp INSTRUMENT tiles)
