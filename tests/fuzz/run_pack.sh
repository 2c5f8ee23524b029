#!/bin/bash
# Usage: run_pack.sh WAY...
# Runs the programs that `run.py --pack` put in this folder, as many at once as there are cores.
cd "$(dirname "$0")" || exit
export LD_LIBRARY_PATH="$PWD${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
status=0
for way; do
  output=$(printf '%s\n' ./seeds-* | xargs -P "$(nproc)" -n 1 ./run_on.sh "$way" 2>&1) || status=1
  awk -v way="$way" '
    / agreed, / { agreed += $1; failed += $3; skipped += $5; next }
    { print way ": " $0 }
    END { printf "%s: %d agreed, %d failed, %d skipped\n", way, agreed, failed, skipped }
  ' <<<"$output"
done
exit $status
