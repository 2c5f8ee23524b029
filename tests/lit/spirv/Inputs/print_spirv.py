"""Usage: print_spirv.py SCYTHE-LOWER FILE. Reads the layout of scythe/abi/spirv_image.hpp."""

import struct
import subprocess
import sys

HEADER = struct.Struct("5I")
MODULE = struct.Struct("6I")
NEEDS_ATOMIC64 = 2

image = subprocess.check_output([*sys.argv[1:], "--target=spirv", "--verify-steps"])
version, constants, constants_size, relocations, relocations_size = HEADER.unpack_from(image)
assert version == 2

rows_end = constants
position = HEADER.size
while position < rows_end:
    start, size, words, flags, sub_group_size, local_bytes = MODULE.unpack_from(image, position)
    position += MODULE.size
    if size == 0:
        continue
    rows_end = min(rows_end, start)
    print(f"module words={words:#x} flags={flags} sub_groups={sub_group_size} local={local_bytes}")
    sys.stdout.flush()
    code = image[start : start + size]
    # The validator's OpenCL has no extensions.
    rules = "spv1.3" if sub_group_size else "spv1.0" if flags & NEEDS_ATOMIC64 else "opencl2.0"
    subprocess.run(["spirv-val", "--target-env", rules, "-"], input=code, check=True)
    subprocess.run(["spirv-dis", "--no-indent", "-"], input=code, check=True)

print("constants", image[constants : constants + constants_size].hex())
print("relocations", *struct.unpack_from(f"{relocations_size // 4}I", image, relocations))
