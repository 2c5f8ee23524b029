#!/usr/bin/env python3
"""A moved installation, used from the command line, with quotes and accents in every path."""

from workshop import BUILD, CHECKOUT, KERNEL, MAIN, ONE_TARGET, Workshop, main


class ByHand(Workshop):
    folder_name = """Zoé's "own" files, $HOME; 日本"""

    def test_builds_for_every_target(self) -> None:
        prefix = self.install()
        program, kept = self.folder / "my program", self.folder / "kept"
        flags = ["-g", "-Werror", f"-fscythe-save-kernels={kept}"]
        self.call(prefix / "bin/scythe++", *flags, self.folder / KERNEL, MAIN, "-o", program)
        for path in "tuned", "reference":
            output = self.check_program(program, SCYTHE_CPU_PATH=path)
            self.assertIn(str(self.folder / KERNEL), output)
        self.assertIn(f"{prefix}/lib/libscythe.so.1", self.call("ldd", program))
        self.assertEqual(list((self.folder / "temporary files").iterdir()), [])

        ptx = (kept / "kernel.sm_75.s").read_bytes()
        # NVIDIA's parser takes only ASCII, and no \".
        self.assertIn(rb"Zo\303\251's \042own\042 files", ptx)

    def test_links_kernels_that_span_files(self) -> None:
        sources = [self.folder / "program" / name for name in ("spanning.cpp", "answer.cpp")]
        program = self.folder / "my program"
        self.call(self.install() / "bin/scythe++", ONE_TARGET, "-g", *sources, "-o", program)
        self.assertEqual(self.call(program), "42\n")

    def test_needs_nothing_of_the_checkout(self) -> None:
        prefix = self.install()
        self.assertIn("native_cpu", self.call(prefix / "bin/scythe-ls", "--self-test"))
        for path in prefix.rglob("*"):
            if path.is_symlink():
                self.assertTrue(path.resolve(strict=True).is_relative_to(prefix), path)
            elif path.is_file():
                contents = path.read_bytes()
                for folder in CHECKOUT / "include", BUILD / "lib", BUILD / "bin":
                    self.assertFalse(bytes(folder) in contents, f"{path} names {folder}")


if __name__ == "__main__":
    main()
