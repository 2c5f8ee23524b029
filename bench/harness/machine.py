"""What this machine has."""

import ctypes
import os
from dataclasses import dataclass
from pathlib import Path

from .processes import Unavailable


@dataclass(frozen=True)
class Level:
    """An x86-64 level, by the names that others have for it."""

    short: str
    cpuinfo: str
    dpcpp: str


LEVELS = {
    "x86-64-v3": Level("avx2", cpuinfo="avx2", dpcpp="core-avx2"),
    "x86-64-v4": Level("avx512", cpuinfo="avx512vl", dpcpp="skx"),
}


def cpuinfo(field: str) -> str:
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    return next((value.strip() for key, _, value in lines if key.strip() == field), "")


def has(level: str) -> bool:
    return level in LEVELS and LEVELS[level].cpuinfo in cpuinfo("flags").split()


def best() -> str:
    return max(filter(has, LEVELS), default=min(LEVELS))


def require(level: str) -> Level:
    if not has(level):
        raise Unavailable(f"this processor cannot run {level}")
    return LEVELS[level]


def require_gpu() -> None:
    try:
        status = ctypes.CDLL("libcuda.so.1").cuInit(0)
    except OSError:
        status = None
    if status != 0:
        raise Unavailable("there is no NVIDIA GPU")


def physical_cores() -> int:
    """Those that this process may use. A CPU whose siblings are unknown counts as a core."""
    cores = set()
    for cpu in os.sched_getaffinity(0):
        siblings = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        cores.add(siblings.read_text() if siblings.exists() else str(cpu))
    return len(cores)
