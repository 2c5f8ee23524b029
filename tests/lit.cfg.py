"""Configures lit for tests/lit and tests/driver. Folders named Inputs hold no tests."""

# ruff: noqa: F821 (lit defines `config`.)

import os
import shlex
import shutil
import subprocess
import sys

import lit.formats

config.name = "scythe"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cpp", ".ll", ".test"]
config.excludes = [
    "Inputs",
    "device",
    "device_layer",
    "fuzz",
    "level_zero",
    "path_tracer",
    "trace",
    "unit",
]
config.test_source_root = f"{config.scythe_source}/tests"
config.test_exec_root = f"{config.scythe_build}/tests"

# FileCheck, not, split-file, opt and llc come from LLVM's folder.
config.environment["PATH"] = config.llvm_tools + os.pathsep + os.environ["PATH"]
config.environment["ONEAPI_DEVICE_SELECTOR"] = "native_cpu:*"

cuda = os.environ.get("CUDA_PATH", "/usr/local/cuda")

# A name comes before any that is a prefix of it.
paths = {
    "%scythe-lower": f"{config.scythe_build}/lib/scythe/scythe-lower",
    "%scythe-ls": f"{config.scythe_build}/bin/scythe-ls",
    "%scythe": f"{config.scythe_build}/bin/scythe++",
    "%clang": config.clang,
    "%cuda": cuda,
    "%build": config.scythe_build,
    "%python": sys.executable,
    "%root": config.scythe_source,
}
config.substitutions += [(name, shlex.quote(path)) for name, path in paths.items()]

# For REQUIRES lines.
config.available_features.update(filter(shutil.which, ["g++", "gdb", "mpicxx", "ptxas"]))
if os.path.exists(f"{cuda}/include/cuda.h"):
    config.available_features.add("cuda.h")
# A container may forbid perf to sample.
probe = "perf record --quiet --event cpu-clock:u --output - true"
if subprocess.run(probe, shell=True, capture_output=True, check=False).returncode == 0:
    config.available_features.add("perf")
with open("/proc/cpuinfo") as cpuinfo:
    config.available_features.update({"avx2", "avx512f"} & set(cpuinfo.read().split()))
