#!/usr/bin/env bash
# A compiler launcher for CMake. It runs NEW in place of the first N words of COMMAND.
# Usage: replace_compiler.sh NEW... --replacing=N COMMAND...
new=()
while (($# > 0)) && [[ $1 != --replacing=* ]]; do
  new+=("$1")
  shift
done
shift $((1 + ${1#--replacing=}))
exec "${new[@]}" "$@"
