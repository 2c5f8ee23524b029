"""Usage: damage.py PROGRAM

Changes each byte of a program's descriptor in turn, and bytes of each image, and runs each copy.
The program is not position-independent, so its pointers are in the file as they are in memory.
"""

import collections
import pathlib
import re
import struct
import subprocess
import sys

PROGRAM = pathlib.Path(sys.argv[1]).resolve()
ORIGINAL = PROGRAM.read_bytes()


def offset_of(address: int) -> int:
    (table,) = struct.unpack_from("Q", ORIGINAL, 32)
    size, count = struct.unpack_from("HH", ORIGINAL, 54)
    for row in range(table, table + size * count, size):
        kind, _, offset, start, _, length = struct.unpack_from("IIQQQQ", ORIGINAL, row)
        if kind == 1 and start <= address < start + length:
            return int(offset + address - start)
    raise ValueError(f"{address:#x} is not in the file")


def follow(pointer: int) -> int:
    return offset_of(struct.unpack_from("Q", ORIGINAL, pointer)[0])


def outcome(offset: int, replacement: bytes) -> str:
    copy = PROGRAM.with_suffix(".damaged")
    copy.write_bytes(ORIGINAL[:offset] + replacement + ORIGINAL[offset + len(replacement) :])
    copy.chmod(0o700)
    run = subprocess.run([copy], capture_output=True, text=True, check=False, timeout=60)
    return f"status {run.returncode}: " + re.sub(
        r"format \d+,", "format N,", run.stdout + run.stderr
    )


def flip(what: str, offsets: range) -> None:
    outcomes = collections.Counter(outcome(at, bytes([ORIGINAL[at] ^ 0x40])) for at in offsets)
    for text, count in sorted(outcomes.items()):
        print(f"{what}, {count} times: {text.strip()}")


def main() -> None:
    module = ORIGINAL.index(b"SCYT" + struct.pack("I", 3))
    kernel, images = follow(module + 16), follow(module + 24)
    (image_count,) = struct.unpack_from("I", ORIGINAL, module + 12)
    print("intact:", outcome(0, b"").strip())
    flip("magic", range(module, module + 4))
    flip("version", range(module + 4, module + 8))
    flip("module", range(module + 8, module + 40))
    # A key that has moved a little is just another kernel's.
    flip("kernel", range(kernel + 2, kernel + 56))
    flip("symbol", range(follow(kernel + 8), follow(kernel + 8) + 4))
    for row in range(images, images + 24 * image_count, 24):
        (size,) = struct.unpack_from("Q", ORIGINAL, row + 16)
        if size != 0:
            start = follow(row + 8)
            flip("image", range(start, start + size, size // 8))
            print("shortened:", outcome(row + 16, struct.pack("Q", size // 2)).strip())
            print("without its end:", outcome(start + size // 2, bytes(size // 2)).strip())


main()
