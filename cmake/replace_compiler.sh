#!/bin/sh
# A compiler launcher. Usage: replace_compiler.sh NEW_COMPILER "ITS FLAGS" OLD_COMPILER ARGUMENT...
compiler=$1
flags=$2
shift 3
# shellcheck disable=SC2086 # The flags are a list of words.
exec "$compiler" $flags "$@"
