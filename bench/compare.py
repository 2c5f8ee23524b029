#!/usr/bin/env python3
"""Measures Scythe beside a peer. The sides take turns in one run, and their results are checked.

subjects:
  dpcpp     kernels and launches on the CPU, against DPC++
  nvcc      the same on an NVIDIA GPU, against nvcc
  avx2      our AVX-512 code against our AVX2 code
  memory    streaming kernels against the memory's bandwidth
  threads   compute-bound kernels on all threads against one
  compile   compiling and linking, against icpx
  start     a one-kernel program from start to exit, against DPC++
  tenfold   ten times the kernels, commands and allocations, against the smaller case
  all       all of these that this machine can run, accurate and fast, at each x86-64 level
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from harness import kernels, machine, programs, results
from harness.processes import Failure, Unavailable
from harness.settings import Settings

Measurement = Callable[[Settings], Iterator[results.Table]]

SUBJECTS: dict[str, Measurement] = {
    "dpcpp": kernels.against_dpcpp,
    "nvcc": kernels.against_nvcc,
    "avx2": kernels.against_avx2,
    "memory": kernels.against_memory,
    "threads": kernels.against_one_thread,
    "compile": programs.compile_time,
    "start": programs.start_to_exit,
    "tenfold": programs.tenfold,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("subject", type=str.lower, choices=[*SUBJECTS, "all"], metavar="SUBJECT")
    add("names", type=str.lower, nargs="*", metavar="NAME", help="only these of its benchmarks")
    add("--fast", action="store_true", help="fast maths on both sides")
    add("--level", type=str.lower, choices=machine.LEVELS, help="of the CPU (default: its best)")
    add("--gpu", action="store_true", help="run memory and tenfold on an NVIDIA GPU")
    add("--save", type=Path, metavar="FILE", help="put the tables in this file, for report.py")
    add("--build", type=Path, help="Scythe's build folder, or a packed one")
    add("--dpcpp", type=Path, metavar="PREFIX", help="a conda prefix (default: install one)")
    add("--arch", default="native", help="for nvcc's -arch (default: this machine's GPU)")
    add("--samples", type=int, help="the turns of each side (default: from 3 to 15)")
    options = parser.parse_intermixed_args()
    if options.samples is not None and options.samples < 1:
        parser.error("--samples must be at least 1")
    if options.subject == "all" and options.names:
        parser.error("all takes no names; choose one subject")
    if options.save and options.names:
        parser.error("--save keeps only whole tables; leave out the names")
    return options


def everything(base: Settings) -> Iterator[tuple[str, Settings]]:
    for fast in (False, True):
        for level in machine.LEVELS:
            yield "dpcpp", replace(base, level=level, fast=fast)
        yield "nvcc", replace(base, fast=fast)
    for subject in ("avx2", "threads", "compile", "start"):
        yield subject, base
    for subject in ("memory", "tenfold"):
        for gpu in (False, True):
            yield subject, replace(base, gpu=gpu)


def measure(subject: str, settings: Settings, file: Path | None) -> None:
    for table in SUBJECTS[subject](settings):
        print(table, end="\n\n", flush=True)
        if file:
            results.save(file, [table])


def main() -> None:
    options = parse_arguments()
    settings = Settings.of(options)
    if options.save:
        results.save(options.save, [])  # A bad path should fail before the measuring.
    if options.subject != "all":
        measure(options.subject, settings, options.save)
        return
    for subject, variant in everything(settings):
        try:
            measure(subject, variant, options.save)
        except Unavailable as reason:
            print(f"skipped {subject}: {reason}", end="\n\n", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        sys.exit(f"compare.py: {failure}")
