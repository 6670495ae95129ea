# A program for each system library under test that is installed.
find_package(PkgConfig REQUIRED)

function(plumbline_subject name)
  add_executable(subject_${name} EXCLUDE_FROM_ALL ${name}/adapter.cpp)
  target_link_libraries(subject_${name} PRIVATE plumbline::props ${ARGN})
endfunction()

foreach(name sdl2 libtcod)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${name})
  if(${name}_FOUND)
    plumbline_subject(${name} PkgConfig::${name})
  endif()
endforeach()

# Debian ships OpenCV's CMake and pkg-config files only with the whole of it, which is very large.
find_path(opencv_include opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
if(opencv_include)
  plumbline_subject(opencv opencv_core opencv_imgproc)
  target_include_directories(subject_opencv SYSTEM PRIVATE ${opencv_include})
  # Its rectangles are templates, compiled here. Wrapping keeps their answers the same under any optimizer.
  target_compile_options(subject_opencv PRIVATE -fwrapv)
endif()
