#!/usr/bin/env python3
"""Builds random kernels and compares each way of running them with the CPU's reference path.

The files of a batch that fails are kept, and reduce.py makes one of its seeds small. Arguments
after "--" go to scythe++.
"""

import argparse
import json
import re
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from generate import Kernel, seed_list
from programs import HERE, RUN_ON, SKIPPED, TARGETS, Builder


@dataclass
class Record:
    """What became of one batch in one way. It is a line of the log."""

    way: str
    label: str
    outcomes: dict[str, int]
    failures: list[str]
    seeds: list[int]


class Fuzzer:
    def __init__(self, options: argparse.Namespace, extra_flags: list[str]) -> None:
        self.options = options
        folder = options.build / "fuzz" / "+".join(options.ways)
        self.builder = Builder(options.build, folder, options.ways, extra_flags)

    def try_batch(self, seeds: list[int]) -> list[Record]:
        program = self.builder.folder / f"seeds-{seeds[0]}-{seeds[-1]}"
        built = self.builder.make(map(Kernel, seeds), program)
        if built.returncode != 0 and len(seeds) > 1:
            program.with_suffix(".cpp").unlink()
            half = len(seeds) // 2
            return self.try_batch(seeds[:half]) + self.try_batch(seeds[half:])
        if built.returncode != 0:
            failure = f"seed {seeds[0]}: it does not build: {built.stdout[:1500]}"
            return [self.record(seeds, way, {"failed": 1}, [failure]) for way in self.options.ways]
        print(built.stdout, end="")

        if self.options.pack:
            shutil.copy(program, self.options.pack)
        records = [self.compare(seeds, way, program) for way in self.options.ways]
        if not self.options.keep and not any(record.failures for record in records):
            program.with_suffix(".cpp").unlink()
            program.unlink()
        return records

    def compare(self, seeds: list[int], way: str, program: Path) -> Record:
        result = self.builder.run(way, program)
        if result.returncode == SKIPPED:
            return self.record(
                seeds, way, {"packed" if self.options.pack else "skipped": len(seeds)}, []
            )
        counts = re.findall(r"(\d+) (agreed|failed|skipped)\b", result.stdout)
        outcomes = {outcome: int(count) for count, outcome in counts} or {"failed": len(seeds)}
        failures = result.stdout.splitlines() if result.returncode != 0 else []
        return self.record(seeds, way, outcomes, failures)

    def record(
        self, seeds: list[int], way: str, outcomes: dict[str, int], failures: list[str]
    ) -> Record:
        record = Record(way, self.options.label, outcomes, failures, seeds)
        print(*(f"{way}: {line}\n" for line in failures), sep="", end="", flush=True)
        if self.options.log:
            with self.options.log.open("a") as log:
                print(json.dumps(asdict(record)), file=log)
        return record


def settled(log: Path | None, ways: list[str]) -> list[Record]:
    """The batches that an earlier run finished without a failure. Others are tried again."""
    lines = log.read_text().splitlines() if log and log.exists() else []
    records = [Record(**json.loads(line)) for line in lines]
    latest = {(record.seeds[0], record.way): record for record in records if record.way in ways}
    return [
        record
        for record in latest.values()
        if all((other := latest.get((record.seeds[0], way))) and not other.failures for way in ways)
    ]


def start_pack(folder: Path, build: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in build / "lib/libscythe.so.1", RUN_ON, HERE / "run_pack.sh":
        shutil.copy(file, folder)


def way_list(text: str) -> list[str]:
    ways = text.split(",")
    if not set(ways) <= set(TARGETS):
        raise argparse.ArgumentTypeError(f"choose among {', '.join(TARGETS)}")
    return ways


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("seeds", type=seed_list, help="such as 7, 1-2000 or 3,10-12")
    add("--ways", type=way_list, default=["x86-64-v3"], help="some of " + ",".join(TARGETS))
    add("--build", type=Path, default=HERE.parents[1] / "build")
    add("--batch", type=int, default=100, help="kernels in a file")
    add("--jobs", type=int, default=1)
    add("--keep", action="store_true", help="keep every batch, in BUILD/fuzz")
    add("--log", type=Path, help="note each batch in this file, and go on where it ends")
    add("--label", default="", help="for the log, such as the compiler's commit")
    add("--pack", type=Path, help="put the programs in this folder, for another machine")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])

    wanted = set(options.seeds)
    records = [record for record in settled(options.log, options.ways) if record.seeds[0] in wanted]
    done = {seed for record in records for seed in record.seeds}
    seeds = sorted(wanted - done)
    if options.pack:
        start_pack(options.pack, options.build)
    fuzzer = Fuzzer(options, sys.argv[split + 1 :])
    batches = [
        seeds[start : start + options.batch] for start in range(0, len(seeds), options.batch)
    ]
    with ThreadPoolExecutor(options.jobs) as pool:
        records += [record for batch in pool.map(fuzzer.try_batch, batches) for record in batch]

    for way in options.ways:
        total = sum(
            (Counter(record.outcomes) for record in records if record.way == way), Counter[str]()
        )
        print(
            f"{way}:", ", ".join(f"{count} {outcome}" for outcome, count in sorted(total.items()))
        )
    return int(any(record.failures for record in records))


if __name__ == "__main__":
    sys.exit(main())
