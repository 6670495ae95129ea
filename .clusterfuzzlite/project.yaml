language: c++
base_os_version: ubuntu-24-04
fuzzing_engines:
  - libfuzzer
# MemorySanitizer would need every library to be built with it, and build.sh uses the distribution's.
sanitizers:
  - address
  - undefined
