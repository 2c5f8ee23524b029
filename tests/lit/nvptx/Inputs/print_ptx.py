"""print_ptx.py SCYTHE_LOWER ARGUMENT...: lowers for sm_75, and prints the image and the report.

With --variants it prints the kernels' variants in their place, and with --small-launches only the
texts for small launches.
"""

import json
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

ROW = struct.Struct("<7I")  # abi::PtxKernel
VARIANT = struct.Struct("<8I")  # abi::PtxVariant
POINTER = struct.Struct("<2I")  # abi::PtxPointer
HAS_VARIANT = 1 << 31
LOADS_IN_LOOP = 1 << 30
HAS_ALIGNED_VARIANT = 1 << 29
HAS_SMALL_LAUNCH_TEXT = 1 << 28
FLAGS = HAS_VARIANT | LOADS_IN_LOOP | HAS_ALIGNED_VARIANT | HAS_SMALL_LAUNCH_TEXT
OPTIONS = ("--variants", "--small-launches")


def string_at(image: bytes, offset: int) -> str:
    return image[offset : image.index(0, offset)].decode()


def assemble(ptx: str, architecture: int, folder: Path) -> None:
    if shutil.which("ptxas"):
        (folder / "ptx").write_text(ptx)
        command = ["ptxas", f"-arch=sm_{architecture}", "ptx", "-o", "cubin"]
        subprocess.run(command, cwd=folder, check=True)


def print_kernel(image: bytes, row: tuple[int, ...], folder: Path) -> None:
    *texts, entry, words, items = row
    for architecture, offset in zip(texts[::2], texts[1::2], strict=False):
        if architecture:
            print(f"== {string_at(image, entry)} sm_{architecture}", end=" ")
            print(f"words={words & ~FLAGS:#x} items={items}", end=" ")
            print(f"loads-in-loop={int(bool(words & LOADS_IN_LOOP))}")
            if "--small-launches" in sys.argv:
                if not words & HAS_SMALL_LAUNCH_TEXT:
                    print("no text for small launches")
                    continue
                offset = image.index(0, offset) + 1
            print(string_at(image, offset))
            assemble(string_at(image, offset), architecture, folder)


def print_variant(image: bytes, start: int, is_aligned: bool, folder: Path) -> None:
    *row, count = VARIANT.unpack_from(image, start)
    pointers = image[start + VARIANT.size :][: count * POINTER.size]
    for offset, is_written in POINTER.iter_unpack(pointers):
        print(f"apart: {offset} {'written' if is_written else 'read'}")
    if is_aligned:
        start += VARIANT.size + len(pointers)
        (count,) = struct.unpack_from("<I", image, start)
        print("aligned:", *struct.unpack_from(f"<{count}I", image, start + 4))
    print_kernel(image, tuple(row), folder)


def main() -> None:
    variants = "--variants" in sys.argv
    lower = [argument for argument in sys.argv[1:] if argument not in OPTIONS]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        outputs = ["-o", f"{folder}/image", f"--report={folder}/report"]
        subprocess.run([*lower, "--target=sm_75", "--verify-steps", *outputs], check=True)
        image = (folder / "image").read_bytes()
        report = (folder / "report").read_text()
        table = image[: ROW.size * len(json.loads(report)["kernels"])]
        for row in ROW.iter_unpack(table):
            *_, entry, words, _ = row
            if not variants:
                print_kernel(image, row, folder)
            elif words & (HAS_VARIANT | HAS_ALIGNED_VARIANT):
                is_aligned = bool(words & HAS_ALIGNED_VARIANT)
                print_variant(image, image.index(0, entry) + 1, is_aligned, folder)
        print(report)


main()
