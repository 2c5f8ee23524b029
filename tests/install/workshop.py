"""What the tests of installation share: a folder outside the checkout, with an awkward name."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SCYTHE_BUILD", CHECKOUT / "build"))
ONE_TARGET = "-fsycl-targets=x86-64-v3"
KERNEL, MAIN = "program/kernel.cpp", "program/main.cpp"


class Workshop(unittest.TestCase):
    """Each test works in a new copy of Inputs, as an editor on Windows would have saved it."""

    # CMake takes no double quote in a path.
    folder_name = "Zoé's (own) files"

    def setUp(self) -> None:
        top = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, top)
        self.folder = top / self.folder_name
        shutil.copytree(Path(__file__).with_name("Inputs"), self.folder)
        for source in self.folder.glob("*/*.cpp*"):
            source.write_text(source.read_text(), encoding="utf-8-sig", newline="\r\n")

        (self.folder / "temporary files").mkdir()
        self.variables = os.environ | {
            "TMPDIR": str(self.folder / "temporary files"),
            "ONEAPI_DEVICE_SELECTOR": "native_cpu:*",
            # This refuses a kernel that scythe++ did not compile.
            "SCYTHE_CPU_PATH": "tuned",
        }

    def call(self, *command: str | Path, **variables: str) -> str:
        """Runs a command that must succeed, and returns all that it printed."""
        result = subprocess.run(
            command,
            cwd=self.folder,
            env=self.variables | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}")
        return result.stdout

    def install(self, build: Path = BUILD) -> Path:
        """Installs Scythe, moves it, and returns its new place."""
        first = self.folder.parent / "first"
        self.call("cmake", "--install", build, "--prefix", first)
        return first.rename(self.folder / "moved Scythe")

    def build_project(self, name: str, *options: str, cmake: str | Path = "cmake") -> Path:
        """Returns the build folder."""
        build = self.folder / f"{name} build"
        self.call(cmake, "-S", name, "-B", build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        self.assertNotIn("warning:", self.call(cmake, "--build", build))
        return build

    def use_new_cache(self) -> None:
        self.variables["CCACHE_DIR"] = str(self.folder / "cache")

    def take_cache_hits(self) -> int:
        """How many compilations ccache has answered since the last call."""
        counts = dict(line.split() for line in self.call("ccache", "--print-stats").splitlines())
        self.call("ccache", "--zero-stats")
        return int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"])

    def check_program(self, program: Path, **variables: str) -> str:
        """Runs what was built from KERNEL and MAIN."""
        output = self.call(program, **variables)
        self.assertRegex(output, r"^16 lanes\n.*kernel\.cpp:17\b.*limit > 0")
        return output


def main(*tools: str | Path) -> None:
    """Runs the caller's tests, or exits with CTest's code for a skip if it lacks their tools."""
    missing = [str(tool) for tool in tools if not shutil.which(tool)]
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        missing.append("AVX2")
    if missing:
        print("skipped: this machine has no", ", ".join(missing))
        sys.exit(77)
    unittest.main()
