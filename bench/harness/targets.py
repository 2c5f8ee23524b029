"""What Scythe aims for, and which rows of which table say whether it gets there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from .results import Row, Table, mean


@dataclass(frozen=True)
class Target:
    key: str
    what: str
    against: str
    # What each ratio must reach, and what their geometric mean must.
    floor: float | None = None
    mean: float | None = None
    # For a growth, where less is better.
    ceiling: float | None = None
    # The kinds or the names of the rows that count, if not all do.
    only: tuple[str, ...] = ()
    # Whether the page says so when it has not been measured.
    is_expected: bool = True

    def rows_of(self, table: Table) -> list[Row]:
        """The worst first."""
        rows = [row for row in table.rows if not self.only or {row.kind, row.name} & {*self.only}]
        return sorted(rows, key=lambda row: row.ratio, reverse=self.ceiling is not None)

    def admits(self, row: Row) -> bool:
        return row.ratio <= self.ceiling if self.ceiling else row.ratio >= (self.floor or 0)

    def is_met(self, rows: list[Row]) -> bool:
        return all(map(self.admits, rows)) and mean(rows) >= (self.mean or 0)


KERNELS = ("range", "nd_range")
LAUNCHES = ("launch", "launch_and_wait")
LEVELS = {"avx2": "AVX2", "avx512": "AVX-512"}


def with_fast(target: Target) -> Iterator[Target]:
    yield target
    yield replace(target, key=f"{target.key}-fast", what=f"{target.what}, fast maths")


def kernel_targets() -> Iterator[Target]:
    for level, name in LEVELS.items():
        yield from with_fast(Target(f"dpcpp-{level}", name, "DPC++", 0.85, 1.3, only=KERNELS))
        key, what = f"hecbench-dpcpp-{level}", f"HeCBench, {name}"
        yield from with_fast(Target(key, what, "DPC++", 0.85, 1.3, is_expected=False))
    for kind, goal in (("nd_range", 1.0), ("range", 1.1)):
        yield from with_fast(Target("nvcc", f"NVIDIA, {kind}", "nvcc", 0.9, goal, only=(kind,)))
    yield Target("hecbench-nvcc", "HeCBench, NVIDIA", "nvcc", 0.9, 1.0, is_expected=False)
    yield Target("avx2", "AVX-512", "our AVX2", 0.95)
    yield Target("hecbench-avx2", "HeCBench, AVX-512", "our AVX2", 0.95, is_expected=False)
    for place, name in (LEVELS | {"gpu": "NVIDIA"}).items():
        yield Target(f"memory-{place}", f"Streaming, {name}", "the bandwidth", 0.9)
    yield Target("threads", "Threads, for each core", "one thread", 0.8)
    yield Target("threads-bare", "The gain from threads", "a bare loop's", 0.8, is_expected=False)


TARGETS = [
    *kernel_targets(),
    Target("dpcpp-avx2", "Launches, CPU", "DPC++", 4, only=LAUNCHES),
    Target("nvcc", "Launches, NVIDIA", "CUDA", 0.91, only=LAUNCHES),
    Target("compile", "Compiling one kernel", "icpx", 2, only=("one_kernel",)),
    Target("compile", "Compiling all of bench/", "icpx", 1, only=("whole_bench",)),
    Target("start", "Start to exit", "DPC++", 10),
    Target("tenfold-kernels", "Ten times the kernels", "the smaller case", ceiling=12),
    Target("tenfold", "Ten times the load, CPU", "the smaller case", ceiling=12),
    Target("tenfold-gpu", "Ten times the load, NVIDIA", "the smaller case", ceiling=12),
]


@dataclass(frozen=True)
class Outcome:
    target: Target
    machine: str
    # The worst first. There are none if it has not been measured.
    rows: list[Row]

    def is_charted(self) -> bool:
        """The page's table has room for two rows, and a growth is no race."""
        return len(self.rows) > 2 and not self.target.ceiling


def outcomes(tables: dict[str, Table]) -> Iterator[Outcome]:
    for target in TARGETS:
        if (table := tables.get(target.key)) and (rows := target.rows_of(table)):
            yield Outcome(target, table.machine, rows)
        elif target.is_expected:
            yield Outcome(target, "", [])
