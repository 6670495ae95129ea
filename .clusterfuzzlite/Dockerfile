FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    g++ libcli11-dev libfmt-dev libpugixml-dev libsimdjson-dev libstb-dev ninja-build
COPY . $SRC/plumbline
WORKDIR $SRC/plumbline
COPY .clusterfuzzlite/build.sh $SRC/
