#!/usr/bin/env python3
"""scythe++ as CMake's compiler, for a project with a C++20 module."""

import json
import os

from workshop import BUILD, Workshop, main

# Debian 12's is too old for modules, so scripts/test.sh installs this one.
CMAKE = os.environ.get("SCYTHE_NEW_CMAKE", BUILD / "cmake-3.28/bin/cmake")


class Modules(Workshop):
    def test_kernels_in_a_module_and_its_importer(self) -> None:
        compiler = f"-DCMAKE_CXX_COMPILER={self.install()}/bin/scythe++"
        build = self.build_project("modules", "-GNinja", compiler, cmake=CMAKE)
        self.assertEqual(self.call(build / "program"), "49 5\n")

    def test_scanner_leaves_other_compilers_alone(self) -> None:
        (scanner,) = (BUILD / "bin").glob("clang-scan-deps*")
        for compiler, imports in (BUILD / "bin/scythe++", ["squares"]), ("clang++-22", []):
            command = [compiler, "-std=c++20", "-c", "modules/main.cpp", "-o", "main.o"]
            (rule,) = json.loads(self.call(scanner, "-format=p1689", "--", *command))["rules"]
            self.assertEqual([need["logical-name"] for need in rule.get("requires", [])], imports)


if __name__ == "__main__":
    main(CMAKE)
