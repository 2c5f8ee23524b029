#!/bin/bash
# Builds everything and runs the tests. Arguments go to CTest, as in: scripts/test.sh -R device
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages build tracer test
install_from_pypi onedpl onedpl-devel==2022.14.0 "the tests of the helpers on oneDPL"
install_from_pypi cmake-3.28 cmake==3.28.4 "the test of C++20 modules"
configure_with_tests
install_from_conda_forge level-zero "Level Zero's leak checker"
install_from_conda_forge pocl-cpu=7.1 "the tests on OpenCL"
build all
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
