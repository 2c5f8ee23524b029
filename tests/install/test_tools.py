#!/usr/bin/env python3
"""pkg-config, ccache and clangd, with a moved installation."""

import shutil

from workshop import CHECKOUT, KERNEL, MAIN, ONE_TARGET, Workshop, main


class PkgConfig(Workshop):
    # pkgconf can read no file whose own path has a quote, and leaves brackets unescaped.
    folder_name = "café files"

    def test_gcc_compiles_and_links(self) -> None:
        prefix = self.install()
        self.variables["PKG_CONFIG_PATH"] = str(prefix / "lib/pkgconfig")
        script = f"""
            eval "$(pkg-config --variable=cxx scythe) {ONE_TARGET} -c {KERNEL}"
            eval "g++ $(pkg-config --cflags scythe) -c program/answer.cpp"
            eval "g++ {MAIN} kernel.o $(pkg-config --libs scythe)"
        """
        self.call("sh", "-ec", script)
        self.check_program(self.folder / "a.out", LD_LIBRARY_PATH=str(prefix / "lib"))


class Ccache(Workshop):
    def test_sees_flags_and_the_toolchain(self) -> None:
        prefix = self.install()
        self.use_new_cache()

        def is_cached(flag: str) -> bool:
            self.call("ccache", prefix / "bin/scythe++", flag, "-c", "program/answer.cpp")
            return self.take_cache_hits() == 1

        self.assertFalse(is_cached(ONE_TARGET))
        self.assertTrue(is_cached(ONE_TARGET))
        self.assertFalse(is_cached("-fsycl-targets=x86-64-v4"))

        with open(prefix / "lib/scythe/scythe-lower", "ab") as part:
            part.write(b"\0")
        header = f"-DHEADER={prefix}/lib/scythe/toolchain.h"
        self.call("cmake", header, "-P", CHECKOUT / "cmake/HashToolchain.cmake")
        self.assertFalse(is_cached(ONE_TARGET))


class Clangd(Workshop):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.install()
        self.variables["PATH"] += f":{self.prefix}/bin:{self.prefix}/compat-bin"
        shutil.copy(self.prefix / "share/scythe/clangd.yaml", self.folder / ".clangd")

    def check(self, project: str, compiler: str, *options: str) -> None:
        settings = ["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", f"-DCMAKE_CXX_COMPILER={compiler}"]
        self.call("cmake", "-GNinja", "-S", project, "-B", "build", *settings)
        output = self.call("clangd-22", f"--check={KERNEL}", "--check-locations=false", *options)
        self.assertIn("Compile command from CDB", output)
        self.assertIn("All checks completed, 0 errors", output)

    def test_project_that_gcc_builds(self) -> None:
        self.check("found", "g++")

    def test_project_with_flags_for_dpcpp(self) -> None:
        self.check("dpcpp", "icpx")

    def test_project_that_finds_no_package(self) -> None:
        self.check("plain", "scythe++", "--query-driver=**/scythe++")


if __name__ == "__main__":
    main("g++", "pkg-config", "ccache", "clangd-22")
