# What `cmake --install` and CPack deliver: the program, and the libraries for find_package(plumbline).
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/plumbline)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/plumbline)

install(TARGETS plumbline_core EXPORT core)
install(EXPORT core NAMESPACE plumbline:: DESTINATION ${package_folder})
install(DIRECTORY core DESTINATION ${header_folder} FILES_MATCHING PATTERN *.h PATTERN *_test.h EXCLUDE)
if(PLUMBLINE_PROPS)
  install(TARGETS plumbline)
  install(TARGETS plumbline_props EXPORT props)
  install(EXPORT props NAMESPACE plumbline:: DESTINATION ${package_folder})
  install(DIRECTORY props DESTINATION ${header_folder} FILES_MATCHING PATTERN *.h
          REGEX "/props/(adapters|cli|testing)$" EXCLUDE)
  # As sources, since plumbline_add_fuzzer compiles them with the user's own sanitizers.
  install(FILES fuzz/plumblineFuzz.cmake DESTINATION ${package_folder}/fuzz)
  install(PROGRAMS fuzz/campaign DESTINATION ${package_folder}/fuzz)
  install(DIRECTORY fuzz/harness fuzz/driver DESTINATION ${package_folder}/fuzz
          REGEX "_test\\.py$|/__pycache__$|/coverage\\.py$" EXCLUDE)
endif()
install(FILES README.md LICENSE CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

write_basic_package_version_file(plumblineConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES props/plumblineConfig.cmake ${PROJECT_BINARY_DIR}/plumblineConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The plumbline authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libpugixml-dev, libsimdjson-dev")
include(CPack)
