"""Builds generated kernels into programs, and runs those."""

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from generate import Kernel, source

HERE = Path(__file__).resolve().parent
RUN_ON = HERE.parent / "run_on.sh"
TARGETS = {
    "x86-64-v3": "x86-64-v3",
    "x86-64-v4": "x86-64-v4",
    "gpu": "nvptx64-nvidia-cuda",
    "opencl": "spir64",
}
SKIPPED = 77

# Clang emits the IR of -O2, which is what kernels are made from, but the host's copy of it stays
# unoptimised. That is quicker, and the oracle then owes nothing to LLVM's optimiser.
UNOPTIMISED_HOST = ["-mllvm=-opt-bisect-limit=0", "-mllvm=-opt-bisect-verbose=false"]
UNOPTIMISED_HOST += ["-mllvm=-optimize-regalloc=false"]

Result = subprocess.CompletedProcess[str]


class Builder:
    """Holds what all programs share: a precompiled header, and the harness."""

    def __init__(self, build: Path, folder: Path, ways: list[str], extra_flags: list[str]) -> None:
        self.build = build
        self.folder = folder
        targets = ",".join(TARGETS[way] for way in ways)
        self.compiler = [build / "bin/scythe++", f"-fsycl-targets={targets}", f"-I{HERE}"]
        self.compiler += ["-w", "-ffp-contract=off", "-fscythe-verify", *extra_flags]
        if "gpu" in ways:
            self.compiler += ["-DFUZZ_LANES(count)=32"]
        self.harness = folder / "harness.o"
        self.header = folder / "operations.pch"
        folder.mkdir(parents=True, exist_ok=True)
        for arguments in (
            ["-c", HERE / "harness.cpp", "-o", self.harness],
            ["-xc++-header", HERE / "operations.hpp", "-o", self.header],
        ):
            built = self.execute(*self.compiler, "-fpch-instantiate-templates", *arguments)
            if built.returncode != 0:
                sys.exit(built.stdout)

    def execute(self, *command: object) -> Result:
        return subprocess.run(
            [str(word) for word in command],
            env=os.environ | {"SCYTHE_BUILD": str(self.build)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )

    def make(self, kernels: Iterable[Kernel], program: Path) -> Result:
        """Leaves the source beside the program."""
        file = program.with_suffix(".cpp")
        file.write_text(source(kernels))
        inputs = ["-include-pch", self.header, file, self.harness]
        return self.execute(*self.compiler, *UNOPTIMISED_HOST, *inputs, "-s", "-o", program)

    def run(self, way: str, program: Path) -> Result:
        return self.execute(RUN_ON, way, program)
