#!/usr/bin/env python3
"""FetchContent builds Scythe. That build is then installed and packaged, and deleted."""

import shutil
from pathlib import Path

from workshop import CHECKOUT, KERNEL, MAIN, ONE_TARGET, Workshop, main


class Fetched(Workshop):
    def commit_sources(self) -> Path:
        """Makes a repository of the checkout as it stands, which may not be one itself."""
        repository = self.folder / "scythe.git"
        self.call("git", "init", "--bare", "--initial-branch=main", repository)
        git = ["git", "-C", str(CHECKOUT), f"--git-dir={repository}", "--work-tree=."]
        self.call(*git, "add", "--all")
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        self.call(*git, *author, "commit", "--no-gpg-sign", "--no-verify", "--message=All")
        return repository

    def fetch_and_build(self) -> Path:
        """Returns Scythe's build folder, which lies in its sources."""
        # Placed as the checkout's build/ is, it finds every object in ccache.
        sources = self.folder / "fetched build/_deps/scythe-src"
        toolchain = sources / "build"
        # Scythe's own build would not survive the project's flags.
        self.variables |= {"CXX": "g++", "CXXFLAGS": "-Wlogical-op -Werror"}
        build = self.build_project(
            "fetched",
            "-GNinja",
            f"-DURL={self.commit_sources().as_uri()}",
            f"-DSCYTHE_BUILD_DIR={toolchain}",
            f"-DSCYTHE_OPTIONS={ONE_TARGET}",
        )
        self.check_program(build / "program")
        self.call("cmake", "--install", build, "--prefix", self.folder / "shipped")
        self.assertTrue((self.folder / "shipped/lib/libscythe.so.1").is_file())
        return toolchain

    def dependencies(self, package: Path) -> set[str]:
        field = self.call("dpkg-deb", "--field", package, "Depends")
        return {dependency.split()[0] for dependency in field.split(",")}

    def check_packages(self, runtime: Path, compiler: Path) -> None:
        self.assertEqual(self.dependencies(runtime), {"libc6", "libgcc-s1", "libstdc++6"})
        self.assertLess(runtime.stat().st_size, 2 << 20)
        needs = {"scythe-runtime", "clang-22", "libllvm22", "libclc-22"}
        self.assertLessEqual(needs, self.dependencies(compiler))

        for package in runtime, compiler:
            self.call("dpkg-deb", "--extract", package, "both")
        self.call(self.folder / "both/usr/libexec/scythe/compat-bin/icpx", ONE_TARGET, KERNEL, MAIN)
        shutil.rmtree(self.folder / "both")

        self.call("dpkg-deb", "--extract", runtime, "runtime")
        usr = self.folder / "runtime/usr"
        self.check_program(self.folder / "a.out", LD_LIBRARY_PATH=str(usr / "lib"))
        self.assertIn("native_cpu", self.call(usr / "bin/scythe-ls", "--self-test"))

    def test_all_outlive_the_sources(self) -> None:
        toolchain = self.fetch_and_build()
        prefix = self.install(toolchain)
        self.call("cpack", "--config", toolchain / "CPackConfig.cmake", "-B", "packages")
        shutil.rmtree(self.folder / "fetched build")

        self.call(prefix / "bin/scythe++", ONE_TARGET, KERNEL, MAIN)
        self.check_program(self.folder / "a.out")
        shutil.rmtree(prefix)

        (runtime,) = self.folder.glob("packages/scythe-runtime_*.deb")
        (compiler,) = self.folder.glob("packages/scythe_*.deb")
        self.check_packages(runtime, compiler)


if __name__ == "__main__":
    main("g++", "git", "ccache", "dpkg-shlibdeps", "file")
