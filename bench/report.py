#!/usr/bin/env python3
"""Writes the figures of docs/speed.md, and draws docs/speed.svg, from bench/results.txt."""

import argparse
import sys
from pathlib import Path

from harness import chart, page, results, targets
from harness.processes import Failure

ROOT = Path(__file__).resolve().parent.parent


def read_tables(files: list[Path]) -> dict[str, results.Table]:
    known = sorted({target.key for target in targets.TARGETS})
    tables: dict[str, results.Table] = {}
    for file in files:
        tables |= results.load(file)
        if unknown := tables.keys() - known:
            raise Failure(f"{file}: no target uses [{min(unknown)}]; there are: {', '.join(known)}")
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("files", type=Path, nargs="*", metavar="FILE", help="tables that replace those kept")
    add("--check", action="store_true", help="write nothing, and fail if anything would change")
    add("--root", type=Path, default=ROOT, help="the repository (default: this one)")
    options = parser.parse_args()
    kept = options.root / "bench/results.txt"
    page_file = options.root / "docs/speed.md"

    tables = read_tables([kept, *options.files])
    outcomes = list(targets.outcomes(tables))
    contents = {
        page_file: page.fill(page_file.read_text(encoding="utf-8"), outcomes),
        page_file.with_suffix(".svg"): chart.draw([o for o in outcomes if o.is_charted()]),
    }
    if options.check:
        for file, text in contents.items():
            if file.read_text(encoding="utf-8") != text:
                raise Failure(f"{file} is out of date; run bench/report.py")
        return
    results.save(kept, tables.values())
    for file, text in contents.items():
        file.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        sys.exit(f"report.py: {failure}")
