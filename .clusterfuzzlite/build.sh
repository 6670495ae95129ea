#!/usr/bin/env bash
# Builds every fuzz target into $OUT, as OSS-Fuzz and ClusterFuzzLite ask. It runs at the project's root.
set -euo pipefail
shopt -s nullglob
build=$WORK/build
exported=$WORK/exported

# The distribution's libraries use libstdc++. They are shipped beside the targets, since the image that
# runs those lacks them.
cmake -S . -B "$build" -G Ninja --log-level=WARNING \
  -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_CXX_FLAGS="$CXXFLAGS -stdlib=libstdc++" \
  -DPLUMBLINE_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" -DCMAKE_BUILD_RPATH="\$ORIGIN/lib"
ninja -C "$build" -j "$(nproc)" --quiet plumbline_fuzz
program=$build/bin/plumbline_fuzz
mkdir -p "$OUT/lib"
ldd "$program" | awk '/libfmt|libpugixml|libsimdjson/ { print $3 }' | xargs -r cp -t "$OUT/lib"

rm -rf "$exported"
ASAN_OPTIONS=detect_leaks=0 "$program" --export="$exported"
first=
for dictionary in "$exported"/*.dict; do
  name=$(basename "$dictionary" .dict)
  # The program runs the target that its file is named after.
  if [[ -z $first ]]; then cp "$program" "${first:=$OUT/$name}"; else ln -f "$first" "$OUT/$name"; fi
  cp "$dictionary" "$exported/$name.options" "$OUT"
  python3 -m zipfile -c "$OUT/${name}_seed_corpus.zip" "$exported/$name"/* corpus/{seeds,findings}/"$name"/*.bin
done
