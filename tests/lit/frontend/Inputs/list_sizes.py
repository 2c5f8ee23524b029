"""Prints each kernel in a file of kernel IR, with the sizes that it requires."""

import pathlib
import re
import sys

text = pathlib.Path(sys.argv[1]).read_text()
groups = dict(re.findall(r"^attributes (#\d+) = (.*)", text, re.M))
for kernel, group in re.findall(r"^define void @(\w+)\(.*\) (#\d+)", text, re.M):
    print(kernel, *re.findall(r'group-size[-\d]*"="(\d+)"', groups[group]))
