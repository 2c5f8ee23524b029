#!/usr/bin/env python3
"""CMake projects that find a moved installation."""

import os

from workshop import Workshop, main


class FindPackage(Workshop):
    def test_with_gcc_make_and_ccache(self) -> None:
        self.use_new_cache()
        build = self.build_project(
            "found",
            "-GUnix Makefiles",
            f"-DCMAKE_PREFIX_PATH={self.install()}",
            "-DCMAKE_CXX_COMPILER=g++",
            "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
        )
        self.check_program(build / "program")
        self.assertNotIn(b".entry", (build / "program").read_bytes(), "OPTIONS did not count")

        self.call("cmake", "--build", build, "--clean-first")
        self.assertEqual(self.take_cache_hits(), 2)
        self.check_program(build / "program")

    def test_project_for_dpcpp(self) -> None:
        self.variables["PATH"] = f"{self.install()}/compat-bin:{os.environ['PATH']}"
        build = self.build_project("dpcpp", "-GNinja", "-DCMAKE_CXX_COMPILER=icpx")
        self.check_program(build / "program")


if __name__ == "__main__":
    main("g++", "make", "ccache")
