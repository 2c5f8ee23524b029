#!/bin/bash
# Builds everything and runs the tests. Arguments go to CTest, as in: scripts/test.sh -R device
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Debian 12 has no oneDPL. Without it, the tests of the helpers on it are skipped.
install_packages test
if [[ ! -e build/onedpl/include/oneapi/dpl/execution ]]; then
  { /usr/bin/python3 -m venv build/onedpl &&
    build/onedpl/bin/pip install --quiet --no-deps --retries 1 onedpl-devel==2022.14.0; } ||
    echo "oneDPL could not be installed." >&2
fi

configure_with_tests
install_from_conda_forge level-zero "Level Zero's leak checker"
install_from_conda_forge pocl-cpu=7.1 "the tests on OpenCL"
build all
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
