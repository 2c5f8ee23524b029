"""Writes a C++ file of random kernels. A kernel depends on its seed alone."""

import argparse
import math
import random
from pathlib import Path

from expressions import Expressions, Value
from statements import Helper, Jump, Lines, Place, Statements, braced

MAX_ITEMS = 1024
MAX_GROUP_SIZE = 256
SHAPES_PER_CASE = 3

# Each with what it starts as.
VARIABLES = [
    (Value("v0", "u32"), "a.words[gid]"),
    (Value("v1", "u32"), "gid"),
    (Value("s0", "i32"), "a.shorts[gid]"),
    (Value("b0", "u8"), "u8(gid + 250)"),
    (Value("h0", "i16"), "i16(a.random[2])"),
    (Value("w0", "u64"), "a.longs[id]"),
    (Value("f0", "float"), "a.floats[gid]"),
    (Value("d0", "double"), "0.25"),
    (Value("g0", "u32", is_uniform=True), "a.random[3]"),
]
DIGEST = "w0 + v0 + v1 * 3ULL + u32(s0) * 5ULL + b0 * 7 + u16(h0) + bits(f0) + bits(d0) + g0"


class Kernel:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.rng = rng = random.Random(seed)
        self.dimensions = rng.choice([1, 1, 2, 2, 3])
        self.has_groups = rng.random() < 0.75
        self.has_barriers = self.has_groups and rng.random() < 0.55
        self.has_local_memory = self.has_barriers and rng.random() < 0.8
        self.has_lockstep = self.has_groups and rng.random() < 0.55
        self.sub_group_size = rng.choice([0, 8, 16, 32]) if self.has_groups else 0
        self.has_private_arrays = rng.random() < 0.4
        self.has_atomics = rng.random() < 0.3
        self.has_gotos = rng.random() < 0.3
        self.helper_count = rng.choice([0, 0, 0, 1, 2])
        self.helpers: list[Helper] = []
        self.item = f"sycl::{'nd_item' if self.has_groups else 'item'}<{self.dimensions}>"

    def positions(self) -> list[tuple[Value, str]]:
        """The small ints that say where a work-item is, and how to ask for each."""
        axes = range(self.dimensions)
        varying = {"gid": "id"}
        if self.has_groups:
            varying["lid"] = "item.get_local_linear_id()"
            varying |= {f"x{axis}": f"item.get_global_id({axis})" for axis in axes}
            varying |= {f"l{axis}": f"item.get_local_id({axis})" for axis in axes}
            uniform = {
                "size": "item.get_global_range().size()",
                "group": "item.get_group_linear_id()",
                "local_size": "item.get_local_range().size()",
            }
        else:
            varying |= {f"x{axis}": f"item[{axis}]" for axis in axes}
            uniform = {"size": "item.get_range().size()", "group": "a.small[3]"}
        if self.has_lockstep:
            varying["lane"] = "item.get_sub_group().get_local_linear_id()"
            varying["sub_group"] = "item.get_sub_group().get_group_linear_id()"
        return [
            (Value(name, "i32", name in uniform, is_small=True), query)
            for name, query in (varying | uniform).items()
        ]

    def preamble(self) -> Lines:
        linear_id = "get_global_linear_id" if self.has_groups else "get_linear_id"
        lines = [f"const std::size_t id = item.{linear_id}();"]
        lines += [f"const int {value.text} = int({query});" for value, query in self.positions()]
        lines += [f"{value.type} {value.text} = {start};" for value, start in VARIABLES]
        if self.has_private_arrays:
            lines += ["Cell cells[3] = {{b0, 1}, {2, s0}, {}};"]
        return lines

    def statements(self, place: Place, budget: int) -> Lines:
        variables = [value for value, _ in VARIABLES]
        values = variables * 2 + [value for value, _ in self.positions()]
        values += [
            Value("a.random[0]", "u32", is_uniform=True),
            Value("a.small[1]", "i32", is_uniform=True, is_small=True),
            Value("a.floats[0]", "float", is_uniform=True),
        ]
        expressions = Expressions(self.rng, values, self.has_private_arrays, self.has_local_memory)
        return Statements(
            expressions,
            variables,
            budget,
            self.has_barriers,
            self.has_atomics,
            self.has_gotos,
            list(self.helpers),
        ).block(place, budget)

    def helper(self) -> Lines:
        helper = Helper(
            f"helper{len(self.helpers)}",
            needs_uniform=self.has_barriers and self.rng.random() < 0.4,
            needs_lockstep=self.has_lockstep and self.rng.random() < 0.5,
        )
        leave = Jump("return v0 + v1;", must_be_uniform=helper.needs_uniform)
        place = Place(helper.needs_uniform, helper.needs_lockstep, (leave,), depth=2)
        body = [*self.preamble(), "v1 += x;", *self.statements(place, 4), f"return {DIGEST};"]
        self.helpers.append(helper)
        parameters = f"{self.item} item, const Arguments &a, u32 *shared, u32 *table, u32 x"
        return braced(f"[[gnu::noinline]] u64 {helper.name}({parameters})", body)

    def body(self) -> Lines:
        lines = self.preamble()
        lines += ["u32 table[8] = {v0, 1, v1, g0};"]
        if self.has_local_memory:
            lines += [
                "u32 *shared = &local[0];",
                "shared[lid] = v0;",
                "shared[local_size + lid] = 0;",
                "sycl::group_barrier(item.get_group());",
            ]
        else:
            lines += ["u32 *shared = nullptr;"]
        place = Place(True, self.has_lockstep, (Jump("return;", must_be_uniform=False),))
        lines += self.statements(place, self.rng.choice([4, 8, 12, 16, 22]))
        if self.has_private_arrays:
            lines += [
                "for (const u32 element : table) w0 = w0 * 31 + element;",
                "for (const Cell &cell : cells) w0 = w0 * 31 + cell.tag + u64(cell.wide);",
            ]
        return [*lines, f"a.out->finals[gid] = {DIGEST};"]

    def launch(self) -> Lines:
        space = f"range_of<{self.dimensions}>(shape.global)"
        if self.has_groups:
            local = f"range_of<{self.dimensions}>(shape.local)"
            space = f"sycl::nd_range<{self.dimensions}>({space}, {local})"
        head = f"handler.parallel_for<class seed{self.seed}>({space}, [=]({self.item} item)"
        if self.sub_group_size:
            head += f" [[sycl::reqd_sub_group_size({self.sub_group_size})]]"
        lines = braced(head, self.body(), ");")
        if self.has_local_memory:
            size = "2 * range_of<3>(shape.local).size()"
            lines.insert(0, f"const sycl::local_accessor<u32> local({size}, handler);")
        return braced(
            "void launch(sycl::handler &handler, const Shape &shape, const Arguments &a)", lines
        )

    def shape(self) -> str:
        while True:
            local = [self.rng.choice([1, 1, 2, 3, 4, 5, 8, 16]) for _ in range(self.dimensions - 1)]
            local += [self.rng.choice([1, 3, 4, 7, 8, 16, 16, 24, 32, 32, 33, 48, 64, 100, 256])]
            sizes = [size * self.rng.randint(1, 3) for size in local]
            if math.prod(local) <= MAX_GROUP_SIZE and math.prod(sizes) <= MAX_ITEMS:
                break
        if not self.has_groups:
            local = []
        padded = (", ".join(map(str, (row + [1, 1, 1])[:3])) for row in (sizes, local))
        return "{{{{{}}}, {{{}}}}}".format(*padded)

    def source(self) -> Lines:
        lines = [line for _ in range(self.helper_count) for line in self.helper()] + self.launch()
        shapes = ", ".join(self.shape() for _ in range(SHAPES_PER_CASE))
        lines += [
            f"constexpr Case test{{{self.seed}, {self.sub_group_size}, launch, {{{shapes}}}}};"
        ]
        return [f"namespace case{self.seed} {{", *lines, "}", ""]


def source(seeds: list[int]) -> str:
    lines = ['#include "operations.hpp"', "", "namespace fuzz {", "namespace {", ""]
    lines += [line for seed in seeds for line in Kernel(seed).source()]
    lines += ["}", *braced("const Case cases[] =", [f"case{seed}::test," for seed in seeds], ";")]
    lines += [f"const std::size_t case_count = {len(seeds)};", "}", ""]
    return "\n".join(lines)


def seed_list(text: str) -> list[int]:
    """Reads "7", "1-2000" or "3,10-12"."""
    seeds: set[int] = set()
    for part in text.split(","):
        first, _, last = part.partition("-")
        seeds.update(range(int(first), int(last or first) + 1))
    if not seeds:
        raise ValueError(text)
    return sorted(seeds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=seed_list, help="such as 7, 1-2000 or 3,10-12")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    arguments.output.write_text(source(arguments.seeds))
