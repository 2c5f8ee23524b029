#!/bin/bash
# Builds everything and runs the tests. Arguments go to CTest, as in: scripts/test.sh -R device
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

configure_with_tests
build all
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
