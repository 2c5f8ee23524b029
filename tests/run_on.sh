#!/bin/sh
# Usage: run_on.sh WAY PROGRAM [ARGUMENT...]
# Runs a SYCL program in that one way, or exits with 77 if this machine cannot.
#
#   reference                The CPU's reference path
#   x86-64-v3, x86-64-v4     Its tuned path, at that level
#   gpu                      Every GPU
#   opencl                   PoCL, or the drivers in the folder that OCL_ICD_VENDORS names
#   level_zero               The CPU through Scythe's Level Zero driver, with the loader's checks
#   level_zero_twice         The same beside a second driver, so that the loader wraps handles
#   level_zero_spirv         OpenCL through that driver, given SPIR-V as any other would be
way=$1
shift
build=${SCYTHE_BUILD:-$(dirname "$0")/../build}

skip() {
  echo "skipped: this machine has no $way"
  exit 77
}

use_opencl() {
  export OCL_ICD_VENDORS="${OCL_ICD_VENDORS:-$build/conda/pocl-cpu/etc/OpenCL/vendors}"
  [ -e "$OCL_ICD_VENDORS" ] || skip
  # PoCL would compile a kernel again for each size of work-group.
  export POCL_CACHE_DIR="$build/pocl-cache" POCL_WORK_GROUP_SPECIALIZATION=0
}

# The leak checker only prints.
run_without_leaks() {
  log=$(mktemp)
  "$@" 2>"$log"
  status=$?
  grep -v '^ZE ' "$log" >&2
  grep -q 'LEAK' "$log" && status=1
  rm "$log"
  exit $status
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
opencl)
  export ONEAPI_DEVICE_SELECTOR='opencl:*'
  use_opencl
  ;;
level_zero | level_zero_twice | level_zero_spirv)
  export ONEAPI_DEVICE_SELECTOR=level_zero:0 SCYTHE_ZE_BACKENDS="${SCYTHE_ZE_BACKENDS:-native_cpu}"
  export ZE_ENABLE_ALT_DRIVERS="$build/lib/libze_scythe.so"
  if [ "$way" = level_zero_twice ]; then
    ZE_ENABLE_ALT_DRIVERS="$ZE_ENABLE_ALT_DRIVERS,$build/tests/level_zero/libze_second.so"
  elif [ "$way" = level_zero_spirv ]; then
    use_opencl
    export SCYTHE_ZE_BACKENDS=opencl SCYTHE_ZE_MODULES=spirv
  fi
  # A newer loader than Debian's, if scripts/test.sh could install it.
  [ -n "${SCYTHE_SYSTEM_LOADER-}" ] ||
    export LD_LIBRARY_PATH="$build/conda/level-zero/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
  # The check of handles is left out, because it is not safe with several threads.
  export ZE_ENABLE_VALIDATION_LAYER=1 ZE_ENABLE_PARAMETER_VALIDATION=1
  export ZEL_ENABLE_BASIC_LEAK_CHECKER=1
  run_without_leaks "$@"
  ;;
*)
  echo "run_on.sh: there is no way of running named '$way'" >&2
  exit 2
  ;;
esac
exec "$@"
