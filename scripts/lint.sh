#!/bin/bash
# Checks format and style. With files as arguments, it checks only those.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages lint
configure_with_tests
build scythe-precompiled-headers

tools=build/lint-tools
if ! cmp --silent scripts/lint-requirements.txt $tools/requirements.txt; then
  /usr/bin/python3 -m venv $tools
  $tools/bin/pip install --quiet --requirement scripts/lint-requirements.txt
  cp scripts/lint-requirements.txt $tools/requirements.txt
fi

chosen=("$@")
failed=()

# Usage: check INCLUDED EXCLUDED XARGS_OPTION COMMAND...
# Runs the command on the files whose paths match the first pattern and not the second.
check() {
  local files tool=${4##*/}
  mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "${chosen[@]}" |
    grep -E "$1" | grep -Ev "$2")
  ((${#files[@]} > 0)) || return 0
  echo "$tool: ${#files[@]} files"
  printf '%s\0' "${files[@]}" | xargs --null --max-procs="$(nproc)" "${@:3}" || failed+=("$tool")
}

nothing='^$'
# The layout of a lit test is part of what it checks, and some are wrong on purpose.
lit_inputs='^tests/(lit|driver|install)/'
needs_a_library='^tests/onedpl/|_cuda_libraries\.cpp$'
all_at_once=--max-args=4096

check '\.(cpp|hpp|cu|h)$' "$lit_inputs" $all_at_once clang-format-22 --dry-run --Werror
check '\.sh$|^\.ci/run$' "$nothing" $all_at_once shellcheck --external-sources
check '\.py$' "$nothing" $all_at_once $tools/bin/ruff check --quiet
check '\.py$' "$nothing" $all_at_once $tools/bin/ruff format --quiet --diff
check '\.py$' 'lit\.cfg\.py$' $all_at_once $tools/bin/mypy --strict --allow-untyped-calls \
  --cache-dir=build/mypy-cache
# Without the plugin SYCL's attributes are unknown, and the build has checked the warnings.
with_tuned_heap check '\.cpp$' "$lit_inputs|$needs_a_library" --max-args=1 \
  clang-tidy-22 -p build --quiet --extra-arg=-w

((${#failed[@]} == 0)) || fail "These checks failed: ${failed[*]}"
echo "All checks passed."
