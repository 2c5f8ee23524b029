"""The measurements of kernels and launches. Each side's fastest sample counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from . import machine, toolchains
from .processes import Program, Server, Unavailable
from .results import Row, Table, duration, figure
from .settings import Settings

# The arrays that each reads and writes, which are all of one size.
STREAMING = {"triad": (2, 1), "dot": (2, 0), "tree_sum": (1, 0), "stencil": (1, 1)}
# The loops of bare_loops.cpp that move as much, with cached stores and with streaming ones.
BARE_LOOPS = {
    (1, 0): ("read_one", "read_one"),
    (2, 0): ("read_two", "read_two"),
    (1, 1): ("copy", "copy_streaming"),
    (2, 1): ("add", "add_streaming"),
}
COMPUTE_BOUND = ["matrix_product", "n_body", "mandelbrot", "ray_trace"]
# Two processes of one program can stream or launch a fifth apart, so where a target is closer than
# that, each side is several.
COPIES = 5


def maths(settings: Settings) -> str:
    return "-fast" if settings.fast else ""


def bench(settings: Settings, **variables: str) -> Program:
    return toolchains.built_program(settings, "scythe-bench" + maths(settings), **variables)


def bare_loops(settings: Settings, threads: int) -> Program:
    return toolchains.built_program(settings, "scythe-bench-memory", SCYTHE_THREADS=str(threads))


def kinds_in(program: Program) -> dict[str, str]:
    return dict(line.split() for line in program.output("--kinds").splitlines())


def race(settings: Settings, *entrants: tuple[Server, str]) -> Sequence[float]:
    usual = max(9, *(3 * len(server.processes) for server, _ in entrants))
    turns = [[server.sample(name) for server, name in entrants] for _ in settings.turns(usual)]
    return [min(times) for times in zip(*turns, strict=True)]


def head_to_head(
    settings: Settings, key: str, ours: Program, theirs: Program, copies: int = 1
) -> Table:
    kinds = kinds_in(ours)
    rows = []
    for kind_copies, names in groupby(
        settings.chosen(kinds), lambda name: COPIES if kinds[name] == "runtime" else copies
    ):
        with Server(ours, kind_copies) as we, Server(theirs, kind_copies) as they:
            for name in names:
                our_time, their_time = race(settings, (we, name), (they, name))
                rows.append(Row.of_times(name, our_time, their_time, kinds[name]))
    return Table(key + maths(settings), we.device, rows)


def against_dpcpp(settings: Settings) -> Iterator[Table]:
    settings = replace(settings, gpu=False)
    ours = bench(settings)
    settings.chosen(kinds_in(ours))  # Before the slow build.
    peer = settings.build / "bench" / f"dpcpp-bench{maths(settings)}"
    theirs = toolchains.dpcpp(settings).build(toolchains.bench_sources("sycl*.cpp"), peer)
    yield head_to_head(settings, f"dpcpp-{machine.LEVELS[settings.level].short}", ours, theirs)


def against_nvcc(settings: Settings) -> Iterator[Table]:
    ours = bench(replace(settings, gpu=True))
    settings.chosen(kinds_in(ours))
    peer = settings.build / "bench" / f"nvcc-{settings.arch}-bench{maths(settings)}"
    theirs = toolchains.nvcc(settings).build(toolchains.bench_sources("cuda*.cu"), peer)
    yield head_to_head(settings, "nvcc", ours, theirs)


def against_avx2(settings: Settings) -> Iterator[Table]:
    wide = bench(replace(settings, gpu=False, level="x86-64-v4"))
    narrow = bench(replace(settings, gpu=False, level="x86-64-v3"))
    kernels = [name for name, kind in kinds_in(wide).items() if kind != "runtime"]
    yield head_to_head(
        replace(settings, names=settings.chosen(kernels)), "avx2", wide, narrow, COPIES
    )


def against_bare_loops(settings: Settings, we: Server) -> Iterator[Row]:
    loops = bare_loops(settings, we.threads())
    with Server(loops, COPIES) as cached, Server(loops, COPIES) as streaming:
        for name in settings.chosen(STREAMING):
            peers = zip((cached, streaming), BARE_LOOPS[STREAMING[name]], strict=True)
            our_time, *their_times = race(settings, (we, name), *peers)
            yield Row.of_times(name, our_time, min(their_times))


def against_memcpy(settings: Settings, we: Server) -> Iterator[Row]:
    with Server(bench(settings)) as they:
        for name in settings.chosen(STREAMING):
            our_time, copy_time = race(settings, (we, name), (they, "memcpy"))
            yield Row.of_times(name, our_time, copy_time / 2 * sum(STREAMING[name]))


def against_memory(settings: Settings) -> Iterator[Table]:
    with Server(bench(settings), 1 if settings.gpu else COPIES) as we:
        rows = list((against_memcpy if settings.gpu else against_bare_loops)(settings, we))
    key = "memory-gpu" if settings.gpu else f"memory-{machine.LEVELS[settings.level].short}"
    yield Table(key + maths(settings), we.device, rows)


def against_one_thread(settings: Settings) -> Iterator[Table]:
    """A virtual machine's cores may be halves of real ones, so a bare loop shows what they give."""
    settings = replace(settings, gpu=False)
    by_core, by_loop = [], []
    with Server(bench(settings)) as team, Server(bench(settings, SCYTHE_THREADS="1")) as one:
        cores = min(machine.physical_cores(), team.threads())
        if cores == 1:
            raise Unavailable("there is only one core")
        with (
            Server(bare_loops(settings, team.threads())) as loops,
            Server(bare_loops(settings, 1)) as loop,
        ):
            for name in settings.chosen(COMPUTE_BOUND):
                peers = (loops, "arithmetic"), (loop, "arithmetic")
                shared, alone, *bare = race(settings, (team, name), (one, name), *peers)
                gain, bare_gain = alone / shared, bare[1] / bare[0]
                note = f"{duration(shared)} against {duration(alone)}, on {cores} cores"
                by_core.append(Row(name, gain / cores, note=note))
                note = f"a gain of {figure(gain)} against {figure(bare_gain)}"
                by_loop.append(Row(name, gain / bare_gain, note=note))
    yield Table("threads" + maths(settings), team.device, by_core)
    yield Table("threads-bare" + maths(settings), team.device, by_loop)
