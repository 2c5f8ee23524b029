#!/bin/bash
# Builds the compiler, the runtime and scythe-ls. Arguments go to CMake.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages build
if [[ -f build/build.ninja ]]; then
  configure "$@"
else
  configure -DSCYTHE_BUILD_TESTS=OFF "$@"
fi
build src/all
