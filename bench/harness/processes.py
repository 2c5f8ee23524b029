"""Running and timing other programs."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]


class Failure(Exception):
    """Its text is for the user."""


class Unavailable(Failure):
    """This machine lacks what a measurement needs."""


def require(tool: str | Path) -> None:
    if not shutil.which(tool):
        raise Unavailable(f"cannot find {tool}; install it, or put it on PATH")


@dataclass(frozen=True)
class Program:
    path: str | Path
    variables: Mapping[str, str] = field(default_factory=dict)

    def environment(self) -> dict[str, str]:
        return {**os.environ, **self.variables}

    def output(self, *arguments: str | Path, through: Command = ()) -> str:
        """Runs it, through a command that takes another if one is given."""
        command = [*through, self.path, *arguments]
        require(command[0])
        ended = subprocess.run(
            command, stdout=subprocess.PIPE, text=True, env=self.environment(), check=False
        )
        if ended.returncode != 0:
            sys.stderr.write(ended.stdout)
            raise Failure(f"{self.path} ended with status {ended.returncode}")
        return ended.stdout

    def seconds(self, *arguments: str | Path) -> float:
        start = time.perf_counter()
        self.output(*arguments)
        return time.perf_counter() - start

    def cost(self, *arguments: str | Path) -> tuple[float, float]:
        """Its seconds and peak bytes. A child of Python's would inherit Python's peak."""
        with tempfile.NamedTemporaryFile("r") as report:
            start = time.perf_counter()
            self.output(*arguments, through=["time", "--format=%M", "--output", report.name])
            return time.perf_counter() - start, 1024 * float(report.read())


class Server:
    """A program built on main.cpp, which times a benchmark whenever it is asked.

    Several `copies` of it take turns.
    """

    def __init__(self, program: Program, copies: int = 1) -> None:
        self.path = program.path
        self.processes = deque(
            subprocess.Popen(
                [program.path, "--serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env=program.environment(),
            )
            for _ in range(copies)
        )
        for process in self.processes:
            self.device = self.read(process)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.communicate()

    def read(self, process: subprocess.Popen[str]) -> str:
        assert process.stdout
        line: str = process.stdout.readline()
        if not line:
            raise Failure(f"{self.path} ended with status {process.wait()}")
        return " ".join(line.split())

    def sample(self, name: str) -> float:
        self.processes.rotate()
        print(name, file=self.processes[0].stdin, flush=True)
        return float(self.read(self.processes[0]))

    def threads(self) -> int:
        """A CPU's name ends with their number."""
        return int(self.device.split()[-2])
