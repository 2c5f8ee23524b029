#!/usr/bin/env python3
"""Builds random kernels and compares each way of running them with the CPU's reference path.

The files of a batch that fails are kept. To study one seed, run it alone: it is then the only
kernel in its file. Arguments after "--" go to scythe++.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from generate import seed_list, source

HERE = Path(__file__).resolve().parent
TARGETS = {"x86-64-v3": "x86-64-v3", "x86-64-v4": "x86-64-v4", "gpu": "nvptx64-nvidia-cuda"}
WAYS = ["reference", *TARGETS]
SKIPPED = 77


def run(*command: object) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    return subprocess.run(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )


class Fuzzer:
    def __init__(self, options: argparse.Namespace, extra_flags: list[str]) -> None:
        self.ways: list[str] = options.ways
        self.folder: Path = options.build / "fuzz"
        self.keeps_files: bool = options.keep
        targets = ",".join(TARGETS[way] for way in self.ways if way in TARGETS) or "none"
        self.compiler = [options.build / "bin/scythe++", f"-fsycl-targets={targets}"]
        self.compiler += ["-w", "-ffp-contract=off", "-fscythe-verify", f"-I{HERE}", *extra_flags]
        self.harness = self.folder / "harness.o"

    def build_harness(self) -> None:
        self.folder.mkdir(exist_ok=True)
        built = run(*self.compiler, "-c", HERE / "harness.cpp", "-o", self.harness)
        if built.returncode != 0:
            sys.exit(built.stdout)

    def try_batch(self, seeds: list[int]) -> Counter[str]:
        """Prints each failure, and counts the outcomes."""
        program = self.folder / f"seeds-{seeds[0]}-{seeds[-1]}"
        file = program.with_suffix(".cpp")
        file.write_text(source(seeds))
        built = run(*self.compiler, file, self.harness, "-o", program)
        if built.returncode != 0 and len(seeds) > 1:
            file.unlink()
            half = len(seeds) // 2
            return self.try_batch(seeds[:half]) + self.try_batch(seeds[half:])
        if built.returncode != 0:
            print(f"seed {seeds[0]}: {file} does not build:\n{built.stdout[:1500]}", flush=True)
            return Counter({"failed to build": 1})
        print(built.stdout, end="")

        outcomes: Counter[str] = Counter()
        for way in self.ways:
            outcomes += self.compare(way, program, len(seeds))
        if not self.keeps_files and not any("failed" in outcome for outcome in outcomes):
            file.unlink()
            program.unlink()
        return outcomes

    def compare(self, way: str, program: Path, count: int) -> Counter[str]:
        result = run(HERE.parent / "run_on.sh", way, program)
        if result.returncode == SKIPPED:
            return Counter({f"skipped on {way}": count})
        print(
            *(f"{way}: {line}\n" for line in result.stdout.splitlines()), sep="", end="", flush=True
        )
        counts = re.findall(r"(\d+) (agreed|failed|skipped)\b", result.stdout) or [
            (count, "failed")
        ]
        return Counter({f"{outcome} on {way}": int(number) for number, outcome in counts})


def way_list(text: str) -> list[str]:
    ways = text.split(",")
    if not set(ways) <= set(WAYS):
        raise argparse.ArgumentTypeError(f"choose among {', '.join(WAYS)}")
    return ways


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=seed_list, help="such as 7, 1-2000 or 3,10-12")
    parser.add_argument("--ways", type=way_list, default=list(TARGETS), help=",".join(WAYS))
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--batch", type=int, default=25, help="kernels in a file")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", action="store_true", help="keep every batch, in BUILD/fuzz")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])

    fuzzer = Fuzzer(options, sys.argv[split + 1 :])
    fuzzer.build_harness()
    starts = range(0, len(options.seeds), options.batch)
    batches = [options.seeds[start : start + options.batch] for start in starts]
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = sum(pool.map(fuzzer.try_batch, batches), Counter[str]())
    print("In all:", ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())))
    return int(any("failed" in outcome for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
