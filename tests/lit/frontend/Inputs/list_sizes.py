"""Prints each kernel in a file of kernel IR, with the sizes that it requires and the words that it
knows of its closure."""

import pathlib
import re
import sys

text = pathlib.Path(sys.argv[1]).read_text()
groups = dict(re.findall(r"^attributes (#\d+) = (.*)", text, re.M))
for kernel, group in re.findall(r"^define void @(\w+)\(.*\) (#\d+)", text, re.M):
    sizes = re.findall(r'group-size[-\d]*"="(\d+)"', groups[group])
    words = re.findall(r'word-(\d+)"="(\d+)"', groups[group])
    print(kernel, *sizes, *map("=".join, words))
