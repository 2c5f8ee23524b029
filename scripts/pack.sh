#!/bin/bash
# Packs the device tests and the benchmarks into build/pack. That folder can be moved to a machine
# with a GPU and no Clang, where run.sh runs them.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

limit_mib=50

configure_with_tests
build all scythe-bench-fast
rm -rf build/pack
cmake --install build --component pack --prefix build/pack --strip >/dev/null
gzip build/pack/tests/* # run.sh unpacks them.

size_mib=$(du --summarize --block-size=1M build/pack | cut -f1)
((size_mib < limit_mib)) || fail "build/pack takes $size_mib MiB, and must stay under $limit_mib."
echo "Packed $size_mib MiB. To run it: build/pack/run.sh"
