#!/bin/sh
# Usage: run_on.sh reference|x86-64-v3|x86-64-v4|gpu PROGRAM [ARGUMENT...]
# Runs a SYCL program in that one way, or exits with 77 if this machine cannot.
way=$1
shift

skip() {
  echo "skipped: this machine has no $way"
  exit 77
}

export ONEAPI_DEVICE_SELECTOR='native_cpu:*'
case $way in
reference)
  export SCYTHE_CPU_PATH=reference
  ;;
x86-64-v?)
  /lib64/ld-linux-x86-64.so.2 --help | grep -q "$way (supported" || skip
  export SCYTHE_CPU_PATH=tuned SCYTHE_CPU_TARGET="$way"
  ;;
gpu)
  export ONEAPI_DEVICE_SELECTOR='*:gpu'
  [ -e /dev/nvidiactl ] || [ -e /dev/dxg ] || skip
  ;;
*)
  echo "run_on.sh: there is no way of running named '$way'" >&2
  exit 2
  ;;
esac
exec "$@"
