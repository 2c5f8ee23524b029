"""What the user has asked compare.py to measure."""

import argparse
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import machine
from .processes import Failure

SOURCES = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Settings:
    build: Path
    dpcpp: Path | None
    arch: str
    level: str
    fast: bool
    gpu: bool
    names: list[str]
    samples: int | None

    @staticmethod
    def of(options: argparse.Namespace) -> "Settings":
        is_packed = (SOURCES / "scythe-bench").exists()
        build = options.build or (SOURCES.parent if is_packed else SOURCES.parent / "build")
        return Settings(
            build=build.resolve(),
            dpcpp=options.dpcpp and options.dpcpp.resolve(),
            arch=options.arch,
            level=options.level or os.getenv("SCYTHE_CPU_TARGET", "").lower() or machine.best(),
            fast=options.fast,
            gpu=options.gpu,
            names=options.names,
            samples=options.samples,
        )

    def chosen(self, known: Iterable[str]) -> list[str]:
        known = list(known)
        for name in self.names:
            if name not in known:
                raise Failure(f"no benchmark is named '{name}'; there are: {', '.join(known)}")
        return self.names or known

    def turns(self, usual: int) -> range:
        return range(self.samples or usual)
