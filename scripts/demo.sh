#!/bin/bash
# Builds Scythe, lists the devices, and compiles and runs an example that draws build/demo.png.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

scripts/build.sh

show_and_run() {
  printf '\n$ %s\n' "$*"
  "$@"
}

show_and_run build/bin/scythe-ls
show_and_run build/bin/scythe++ -Rpass=scythe examples/05_picture.cpp -o build/demo
show_and_run build/demo build/demo.png
