#!/bin/bash
# Builds Scythe, lists the devices, and compiles and runs a path tracer that draws build/demo.png.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages build tracer
scripts/build.sh

show_and_run() {
  printf '\n$ %s\n' "$*"
  "$@"
}

tracer=examples/path_tracer
show_and_run build/bin/scythe-ls
show_and_run build/bin/scythe++ -shared -fPIC $tracer/kernels/library.cpp \
  -o build/path_tracer_kernels.so
# shellcheck disable=SC2016 # $ORIGIN is for the loader.
show_and_run g++ -std=c++17 -O2 -Iinclude $tracer/host/*.cpp -o build/path_tracer \
  -Lbuild/lib -Wl,-rpath,'$ORIGIN/lib' -lsycl -lstb -ltinyobjloader
show_and_run build/path_tracer -o build/demo.png
