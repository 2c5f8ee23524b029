"""print_ptx.py SCYTHE_LOWER ARGUMENT...: lowers for sm_75, and prints the image and the report."""

import json
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

ROW = struct.Struct("<7I")  # abi::PtxKernel


def string_at(image: bytes, offset: int) -> str:
    return image[offset : image.index(0, offset)].decode()


def assemble(ptx: str, architecture: int, folder: Path) -> None:
    if shutil.which("ptxas"):
        (folder / "ptx").write_text(ptx)
        command = ["ptxas", f"-arch=sm_{architecture}", "ptx", "-o", "cubin"]
        subprocess.run(command, cwd=folder, check=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        outputs = ["-o", f"{folder}/image", f"--report={folder}/report"]
        subprocess.run([*sys.argv[1:], "--target=sm_75", "--verify-steps", *outputs], check=True)
        image = (folder / "image").read_bytes()
        report = (folder / "report").read_text()
        table = image[: ROW.size * len(json.loads(report)["kernels"])]
        for *texts, entry, words, items in ROW.iter_unpack(table):
            for architecture, offset in zip(texts[::2], texts[1::2], strict=False):
                if architecture:
                    print(f"== {string_at(image, entry)} sm_{architecture}", end=" ")
                    print(f"words={words:#x} items={items}")
                    print(string_at(image, offset))
                    assemble(string_at(image, offset), architecture, folder)
        print(report)


main()
