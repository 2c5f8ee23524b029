"""The measurements of whole programs: building them, starting them, and making them larger."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from . import toolchains
from .kernels import bench
from .processes import Program, Server, Unavailable
from .results import Row, Table, duration, size
from .settings import SOURCES, Settings
from .toolchains import Toolchain

# Seconds, and peak bytes.
Cost = tuple[float, float]

KERNELS = [SOURCES / "kernels.cpp"]
# The sources of each program, and the arguments with which it checks its results.
ONE_KERNEL: list[tuple[list[Path], list[str]]] = [(KERNELS, [])]
WHOLE_BENCH = [
    *ONE_KERNEL,
    (toolchains.bench_sources("sycl*.cpp"), ["--check"]),
    ([SOURCES / "growth.cpp"], ["--list"]),
]
FEW_KERNELS = 20
FEW_COMMANDS = 10_000


def device(settings: Settings) -> str:
    with Server(bench(replace(settings, fast=False))) as server:
        return server.device


def medians(turns: range, *sides: Callable[[], Cost]) -> list[Cost]:
    """Not the least, since a short run escapes disturbance more often than a long one."""
    costs = zip(*([side() for side in sides] for _ in turns), strict=True)
    return [(median(time for time, _ in side), median(peak for _, peak in side)) for side in costs]


def compile_time(settings: Settings) -> Iterator[Table]:
    settings = replace(settings, gpu=False)
    cases = {"one_kernel": (ONE_KERNEL, 3), "whole_bench": (WHOLE_BENCH, 1)}
    names = settings.chosen(cases)
    sides = toolchains.scythe(settings), toolchains.dpcpp(settings)

    def build(programs: list[tuple[list[Path], list[str]]], toolchain: Toolchain) -> Cost:
        seconds = 0.0
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "program")
            for sources, check in programs:
                seconds += toolchain.compiler.seconds(*toolchain.arguments(sources, output))
                Program(output, toolchain.variables).output(*check)
        return seconds, 0

    rows = []
    for name in names:
        programs, turns = cases[name]
        ours, theirs = medians(settings.turns(turns), *(partial(build, programs, s) for s in sides))
        rows.append(Row.of_times(name, ours[0], theirs[0]))
    yield Table("compile", device(settings), rows)


def start_to_exit(settings: Settings) -> Iterator[Table]:
    settings = replace(settings, gpu=False)
    names = settings.chosen(["time", "memory"])
    ours = toolchains.built_program(settings, "scythe-bench-one-kernel")
    theirs = toolchains.dpcpp(settings).build(KERNELS, settings.build / "bench/dpcpp-one-kernel")
    (our_time, our_peak), (their_time, their_peak) = medians(
        settings.turns(9), ours.cost, theirs.cost
    )
    rows = [
        Row.of_times("time", our_time, their_time),
        Row("memory", their_peak / our_peak, note=f"{size(our_peak)} against {size(their_peak)}"),
    ]
    yield Table("start", device(settings), [row for row in rows if row.name in names])


def growth(name: str, turns: range, cost: Callable[[int], Cost], few: int) -> list[Row]:
    (time, peak), (later_time, later_peak) = medians(
        turns, lambda: cost(few), lambda: cost(10 * few)
    )
    return [
        Row(name, later_time / time, "time", f"{duration(later_time)} against {duration(time)}"),
        Row(name, later_peak / peak, "memory", f"{size(later_peak)} against {size(peak)}"),
    ]


def growth_in_kernels(settings: Settings) -> list[Row]:
    scythe = toolchains.scythe(settings)
    with tempfile.TemporaryDirectory() as folder:

        def build(count: int) -> Cost:
            output = Path(folder, str(count))
            return scythe.compiler.cost(*scythe.arguments(KERNELS, output, f"-DKERNELS={count}"))

        def run(count: int) -> Cost:
            return Program(Path(folder, str(count)), scythe.variables).cost()

        rows = growth("kernels_compiled", settings.turns(1), build, FEW_KERNELS)
        return rows + growth("kernels_run", settings.turns(5), run, FEW_KERNELS)


def load_runtime(program: Program, name: str, count: int) -> Cost:
    """The program reports its own cost. A shell in between keeps Python's peak out of it."""
    report = program.output(name, str(count), through=["sh", "-c", '"$@"; exit', "sh"])
    seconds, kibibytes = map(float, report.split())
    return seconds, 1024 * kibibytes


def tenfold(settings: Settings) -> Iterator[Table]:
    program = toolchains.built_program(settings, "scythe-bench-growth")
    cases = program.output("--list").split()
    names = settings.chosen(cases if settings.gpu else [*cases, "kernels"])
    # A GPU takes up to a second to start.
    turns = settings.turns(5 if settings.gpu else 15)
    rows = []
    for name in (name for name in names if name in cases):
        rows += growth(name, turns, partial(load_runtime, program, name), FEW_COMMANDS)
    if rows:
        yield Table("tenfold-gpu" if settings.gpu else "tenfold", device(settings), rows)
    if "kernels" in names:
        try:
            yield Table("tenfold-kernels", device(settings), growth_in_kernels(settings))
        except Unavailable as reason:
            print(f"skipped kernels: {reason}")
