#!/bin/bash
# Usage: path_tracer.sh [OPTION...]
# Prints the rays per second of the path tracer's showcase on each device. Options go to the tracer.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

configure_with_tests >&2
build scythe-ls path_tracer >&2

for device in $(build/bin/scythe-ls | sed -n 's/^\[[^]]*\]\[\([^]]*\)\].*/\1/p'); do
  build/examples/path_tracer/path_tracer --device "$device" -o build/bench/showcase.png "$@" |
    grep -v '^Wrote'
done
