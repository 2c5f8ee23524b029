#!/bin/sh
# Usage: run.sh [WAY...]        Runs the tests: on gpu, x86-64-v4, x86-64-v3 and reference by default.
#        run.sh -- COMMAND...   Runs a command with this folder's runtime, such as bench/scythe-bench.
here=$(cd "$(dirname "$0")" && pwd)
export SCYTHE_BUILD="$here"
export LD_LIBRARY_PATH="$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
find "$here/tests" -name '*.gz' -exec gzip --decompress {} + || exit
if [ "${1-}" = -- ]; then
  shift
  exec "$@"
fi
[ $# -gt 0 ] || set -- gpu x86-64-v4 x86-64-v3 reference

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
"$here/bin/scythe-ls"

export GTEST_BRIEF=1
passed=0 failed=0 skipped=0
for way; do
  for program in "$here"/tests/*; do
    "$here/run_on.sh" "$way" "$program" >log 2>&1
    case $? in
    0) outcome=passed passed=$((passed + 1)) ;;
    77) outcome=skipped skipped=$((skipped + 1)) ;;
    *) outcome=FAILED failed=$((failed + 1)) && cat log ;;
    esac
    echo "$outcome: ${program##*/} on $way"
  done
done
echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" -eq 0 ]
