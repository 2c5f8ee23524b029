#!/usr/bin/env python3
"""Times Scythe against a peer: DPC++ on the CPU, or nvcc on an NVIDIA GPU.

Both sides use accurate maths with fused multiply-add. They take turns, and each figure is the
fastest of its samples. A ratio above 1 means that Scythe is faster.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

HERE = Path(__file__).resolve().parent
SHARED_SOURCES = [HERE / "main.cpp", HERE / "problems.cpp", HERE / "texture_problems.cpp"]
DPCPP_PACKAGES = ["dpcpp_linux-64=2025.3.2", "intel-opencl-rt"]

Command = Sequence[str | Path]


def run(command: Command) -> None:
    if not shutil.which(command[0]):
        sys.exit(f"compare.py: cannot find {command[0]}; install it, or put it on PATH")
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
        sys.exit(f"compare.py: {command[0]} failed")


def build_peer(program: Path, compiler: Command, kernels: str) -> Path:
    sources = [*SHARED_SOURCES, *sorted(HERE.glob(kernels))]
    newest = max(path.stat().st_mtime for path in [*sources, *HERE.glob("*.hpp")])
    if not program.exists() or program.stat().st_mtime < newest:
        print(f"building {program}", file=sys.stderr)
        run([*compiler, "-std=c++17", "-O3", *sources, "-o", program])
    return program


def build_scythe(build: Path) -> Path:
    """A packed folder has the program already."""
    if (build / "CMakeCache.txt").exists():
        run(["cmake", "--build", build, "--target", "scythe-bench"])
    program = build / "bench" / "scythe-bench"
    if not program.exists():
        sys.exit(f"compare.py: {build} is not a build of Scythe; run scripts/build.sh first")
    return program


def find_dpcpp(prefix: Path | None, folder: Path) -> Path:
    if prefix is None:
        prefix = folder / "dpcpp"
        if not (prefix / "bin" / "icpx").exists():
            run(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", *DPCPP_PACKAGES])
    return prefix.resolve()


class Runner:
    """One side's program, which times a benchmark whenever it is asked."""

    def __init__(self, stack: ExitStack, program: Path, **variables: str) -> None:
        self.program = program
        self.process = stack.enter_context(
            subprocess.Popen(
                [program, "--serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env=os.environ | variables,
            )
        )
        self.device = self.read()

    def read(self) -> str:
        assert self.process.stdout
        line: str = self.process.stdout.readline()
        if not line:
            sys.exit(f"compare.py: {self.program} ended with status {self.process.wait()}")
        return line.strip()

    def sample(self, name: str) -> float:
        print(name, file=self.process.stdin, flush=True)
        return float(self.read())


def start_peer(stack: ExitStack, options: argparse.Namespace, folder: Path) -> Runner:
    if options.peer == "nvcc":
        nvcc = ["nvcc", f"-arch={options.arch}", "--extended-lambda"]
        return Runner(stack, build_peer(folder / f"nvcc-{options.arch}-bench", nvcc, "cuda*.cu"))
    prefix = find_dpcpp(options.dpcpp, folder)
    flags = ["-fsycl", "-fp-model=precise", "-ffp-contract=fast", "-Wno-overriding-option"]
    flags.append("-Wno-deprecated-declarations")  # For syclcompat.
    icpx: Command = [prefix / "bin" / "icpx", *flags, "-isystem", prefix / "include"]
    return Runner(
        stack,
        build_peer(folder / "dpcpp-bench", icpx, "sycl*.cpp"),
        LD_LIBRARY_PATH=str(prefix / "lib"),
        OCL_ICD_FILENAMES=str(prefix / "lib" / "intel-ocl-cpu" / "libintelocl.so"),
        ONEAPI_DEVICE_SELECTOR="opencl:cpu",
    )


def compare(names: list[str], ours: Runner, theirs: Runner, options: argparse.Namespace) -> None:
    print(f"Scythe on {ours.device}; {options.peer} on {theirs.device}")
    print(f"{'':16}{'Scythe, us':>12}{options.peer + ', us':>12}{'ratio':>8}")
    kernel_ratios = []
    for name in names:
        pairs = [(ours.sample(name), theirs.sample(name)) for _ in range(options.samples)]
        our_time, their_time = (min(times) for times in zip(*pairs, strict=False))
        ratio = their_time / our_time
        print(f"{name:16}{our_time * 1e6:12.2f}{their_time * 1e6:12.2f}{ratio:8.2f}", flush=True)
        if not name.startswith("launch"):
            kernel_ratios.append(ratio)
    if kernel_ratios:
        label = f"geometric mean of {len(kernel_ratios)}, without launches"
        print(f"{label:40}{statistics.geometric_mean(kernel_ratios):8.2f}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("peer", type=str.lower, choices=["dpcpp", "nvcc"])
    add("names", nargs="*", metavar="NAME", help="the benchmarks to run (default: all)")
    add("--build", type=Path, help="Scythe's build folder, or a packed one")
    add("--dpcpp", type=Path, metavar="PREFIX", help="a conda prefix (default: install one)")
    add("--arch", default="native", help="for nvcc's -arch (default: this machine's GPU)")
    add("--samples", type=int, default=9, help="how many turns each side takes (default: 9)")
    options = parser.parse_intermixed_args()
    if options.samples < 1:
        parser.error("--samples must be at least 1")
    if options.build is None:
        options.build = HERE.parent if (HERE / "scythe-bench").exists() else HERE.parent / "build"
    return options


def main() -> None:
    options = parse_arguments()
    program = build_scythe(options.build.resolve())
    known = subprocess.check_output([program, "--list"], text=True).split()
    names = [name.lower() for name in options.names] or known
    for name in names:
        if name not in known:
            sys.exit(f"compare.py: no benchmark is named '{name}'; there are: {', '.join(known)}")
    with ExitStack() as stack:
        selector = "cuda:0" if options.peer == "nvcc" else "native_cpu:*"
        ours = Runner(stack, program, ONEAPI_DEVICE_SELECTOR=selector)
        compare(names, ours, start_peer(stack, options, program.parent), options)


if __name__ == "__main__":
    main()
