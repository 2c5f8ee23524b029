#!/usr/bin/env python3
"""Runs a kernel on the default device. Usage: host.py RUNTIME_LIBRARY KERNEL_LIBRARY"""

import os
import sys
from ctypes import (
    CDLL,
    addressof,
    byref,
    c_char_p,
    c_float,
    c_int,
    c_size_t,
    c_uint32,
    c_void_p,
    sizeof,
)

layer = CDLL(sys.argv[1])
layer.scythe_last_error.restype = c_char_p


def call(function: str, *arguments: object) -> None:
    if getattr(layer, "scythe_" + function)(*arguments) != 0:
        raise RuntimeError(os.fsdecode(layer.scythe_last_error()))


device, queue, library, memory = c_uint32(), c_void_p(), c_void_p(), c_void_p()
call("device_find", None, byref(device))
call("queue_create", device, byref(queue))
call("self_test", queue)
call("library_load", device, os.fsencode(sys.argv[2]), byref(library))

values = (c_float * 3)(1, 2, 3)
size = c_size_t(sizeof(values))
call("alloc_device", queue, size, byref(memory))
call("copy_to_device", queue, memory, values, size)
call("bind_array", library, b"weights", memory)
call("bind_array", library, b"offsets", None)

factor, count = c_float(10), c_int(3)
arguments = (c_void_p * 3)(addressof(memory), addressof(factor), addressof(count))
call("launch_by_name", queue, library, b"scale", c_size_t(3), arguments, 3)
call("copy_to_host", queue, values, memory, size)

call("free", queue, memory)
call("library_unload", library)
call("queue_destroy", queue)
print(*values)
sys.exit(list(values) != [10, 40, 90])
