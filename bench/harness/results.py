"""Tables of ratios, and the file that keeps them.

    [TABLE] MACHINE
    NAME  RATIO  KIND  (NOTE)

A row's kind and note are optional. Empty lines, and those that start with #, are ignored.
"""

import math
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .processes import Failure

HEADING = re.compile(r"\[([\w-]+)\]\s*(\S.*)")
ROW = re.compile(r"(\S+)\s+(\d+\.?\d*)(?:\s+(\w+))?(?:\s+\((.*)\))?")


def figure(value: float) -> str:
    """With three significant digits, but at most two decimals."""
    return f"{value:.{0 if value >= 99.95 else 1 if value >= 9.995 else 2}f}"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{figure(seconds * scale)} {unit}"


def size(byte_count: float) -> str:
    return f"{figure(byte_count / 2**20)} MiB"


@dataclass(frozen=True)
class Row:
    name: str
    ratio: float
    kind: str = ""
    note: str = ""

    @staticmethod
    def of_times(name: str, ours: float, theirs: float, kind: str = "") -> "Row":
        return Row(name, theirs / ours, kind, f"{duration(ours)} against {duration(theirs)}")

    def __str__(self) -> str:
        note = self.note and f"({self.note})"
        return f"{self.name:20} {self.ratio:7.3f}  {self.kind:8}  {note}".rstrip()


def mean(rows: Iterable[Row]) -> float:
    return statistics.geometric_mean(row.ratio for row in rows)


@dataclass(frozen=True)
class Table:
    key: str
    machine: str
    rows: list[Row]

    def of_kind(self, *kinds: str) -> list[Row]:
        return [row for row in self.rows if row.kind in kinds]

    def __str__(self) -> str:
        lines = [f"[{self.key}] {self.machine}", *map(str, self.rows)]
        for kinds in (["range"], ["nd_range"], ["range", "nd_range"]):
            if all(map(self.of_kind, kinds)):
                rows = self.of_kind(*kinds)
                label = f"{len(rows)} {' and '.join(kinds)} kernels"
                lines.append(f"# geometric mean of {label}: {mean(rows):.2f}")
        return "\n".join(lines)


def load(file: Path) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    table = None
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if heading := HEADING.fullmatch(line):
            table = tables[heading[1].lower()] = Table(heading[1].lower(), heading[2], [])
        elif table and (row := ROW.fullmatch(line)) and 0 < float(row[2]) < math.inf:
            table.rows.append(Row(row[1], float(row[2]), (row[3] or "").lower(), row[4] or ""))
        elif line and not line.startswith("#"):
            wanted = "'NAME RATIO', with a ratio above 0" if table else "'[TABLE] MACHINE'"
            raise Failure(f"{file}:{number}: expected {wanted}")
    return tables


def save(file: Path, tables: Iterable[Table]) -> None:
    """Each replaces the file's table of the same key."""
    kept = (load(file) if file.exists() else {}) | {table.key: table for table in tables}
    file.write_text("\n".join(f"{kept[key]}\n" for key in sorted(kept)), encoding="utf-8")
