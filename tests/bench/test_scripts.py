#!/usr/bin/env python3
"""Tests the scripts in bench/. No test depends on a time. Usage: test_scripts.py BUILD_FOLDER"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1)).resolve()


class ScriptTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" é")))

    def run_script(self, name: str, *arguments: str | Path, fails: bool = False) -> str:
        command = [ROOT / "bench" / name, *arguments]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(ended.returncode != 0, fails, ended.stderr)
        self.assertNotIn("Traceback", ended.stderr)
        return ended.stderr if fails else ended.stdout


class Report(ScriptTest):
    def report(self, tables: str, fails: bool = False) -> str:
        for folder in ("bench", "docs"):
            (self.folder / folder).mkdir(exist_ok=True)
        (self.folder / "bench/results.txt").touch()
        page = Path(shutil.copy(ROOT / "docs/speed.md", self.folder / "docs"))
        new = self.folder / "new.txt"
        new.write_text(tables, encoding="utf-8")
        complaint = self.run_script("report.py", "--root", self.folder, new, fails=fails)
        return complaint if fails else page.read_text(encoding="utf-8")

    def test_the_page_and_the_chart_show_the_kept_results(self) -> None:
        self.run_script("report.py", "--check")

    def test_a_good_mean_does_not_excuse_one_kernel(self) -> None:
        page = self.report(
            "[dpcpp-avx2] M\na 16 range\nb 1 nd_range\nc 0.5 range\nlaunch 99 runtime"
        )
        self.assertIn("| of 3: mean 2.00, median 1.00, least `c` 0.50 | **no** | 1 |", page)
        self.assertIn("| AVX2 | DPC++ | **`c` 0.50** |", page)
        self.assertIn("| `launch` 99.0 | yes | 1 |", page)

    def test_a_loss_that_the_target_allows_is_listed(self) -> None:
        page = self.report("[hecbench-nvcc] M\na 2\nb 1\nc 0.92")
        self.assertIn("least `c` 0.92 | yes |", page)
        self.assertIn("| nvcc | `c` 0.92 |", page)

    def test_growth_is_judged_by_the_most(self) -> None:
        page = self.report("[tenfold] M\na 9 time\nb 13 time\na 2 memory\nb 1 memory")
        self.assertIn("most time: `b` 13.0; most memory: `a` 2.00 | **no** |", page)

    def test_a_new_table_replaces_only_its_own(self) -> None:
        self.report("[avx2] Old\na 1\n[threads] Kept\na 1")
        page = self.report("\ufeff[AVX2]  Néw\r\n  a   2  \r\n")
        self.assertIn("1. Néw\n2. Kept\n", page)

    def test_names_stay_text_in_the_chart(self) -> None:
        self.report("[avx2] M\nb+<tree>& 2\nb 1\nc 0.5")
        self.assertIn(
            "b+<tree>&", ElementTree.parse(self.folder / "docs/speed.svg").getroot().itertext()
        )

    def test_bad_input_is_named(self) -> None:
        self.assertIn("new.txt:2: expected 'NAME RATIO'", self.report("[avx2] M\na 0", fails=True))
        self.assertIn("new.txt:1: expected '[TABLE] MACHINE'", self.report("a 1", fails=True))
        self.assertIn("no target uses [avx3]", self.report("[avx3] M\na 1", fails=True))


@unittest.skipUnless("avx2" in Path("/proc/cpuinfo").read_text(), "needs AVX2")
class PackedFolder(ScriptTest):
    def compare(self, *arguments: str, fails: bool = False) -> str:
        for name in {"bench", "lib"} - {path.name for path in self.folder.iterdir()}:
            (self.folder / name).symlink_to(BUILD / name)
        options: list[str | Path] = ["--build", self.folder, "--samples=1"]
        return self.run_script("compare.py", *arguments, *options, fails=fails)

    def test_a_kernel_races_bare_loops(self) -> None:
        self.assertRegex(self.compare("Memory", "Triad"), r"threads\ntriad +[\d.]+ +\(.* against ")

    def test_growth_in_kernels_is_skipped_without_a_compiler(self) -> None:
        output = self.compare("tenfold", "commands_in_order", "kernels")
        self.assertRegex(output, r"skipped kernels: .* has no compiler")
        self.assertRegex(output, r"commands_in_order +[\d.]+ +memory")

    def test_an_unknown_name_lists_the_known(self) -> None:
        self.assertIn("there are: triad, dot", self.compare("memory", "trio", fails=True))


if __name__ == "__main__":
    unittest.main()
