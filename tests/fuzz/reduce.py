#!/usr/bin/env python3
"""Leaves out each statement of a failing kernel that it does not need in order to fail.

The generator does the leaving out, so what remains is still free of races.
"""

import argparse
import sys
from pathlib import Path

from generate import Kernel
from programs import HERE, SKIPPED, TARGETS, Builder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--way", choices=TARGETS, default="x86-64-v3")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    options = parser.parse_args()
    builder = Builder(options.build, options.build / "fuzz/reduced", [options.way], [])
    program = builder.folder / f"seed-{options.seed}"

    def failure(omitted: set[int]) -> str:
        result = builder.make([Kernel(options.seed, omitted)], program)
        if result.returncode == 0:
            result = builder.run(options.way, program)
        return "" if result.returncode in (0, SKIPPED) else result.stdout

    omitted: set[int] = set()
    if not failure(omitted):
        print(f"seed {options.seed} does not fail on {options.way} here", file=sys.stderr)
        return 1
    whole = Kernel(options.seed)
    whole.source()
    # Last first, so that a statement comes before those within it.
    for number in range(whole.statement_count, 0, -1):
        if failure(omitted | {number}):
            omitted.add(number)
    print(f"{failure(omitted)}{program}.cpp has {whole.statement_count - len(omitted)} statements")
    return 0


if __name__ == "__main__":
    sys.exit(main())
