"""Writes a C++ file of random kernels. A kernel depends on its seed alone."""

import argparse
import math
import random
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from expressions import Expressions, Value
from idioms import BARRIER, IDIOMS
from statements import Helper, Idiom, Jump, Lines, Place, Statements, Trait, braced

MAX_ITEMS = 1024
MAX_GROUP_SIZE = 256
# Of a group in three dimensions, on NVIDIA.
MAX_DEPTH = 64
SHAPES_PER_CASE = 3

# How many statements a kernel has, and how often. The time to compile one grows with its size,
# and most faults need only two or three statements.
SIZES = {2: 28, 3: 30, 4: 22, 6: 13, 10: 5, 20: 2}

# How likely each is, if the kernel has what it builds on.
TRAITS = {
    Trait.GROUPS: (0.5, Trait.NONE),
    Trait.BARRIERS: (0.4, Trait.GROUPS),
    Trait.LOCAL_MEMORY: (0.6, Trait.BARRIERS),
    Trait.STATIC_MEMORY: (0.2, Trait.LOCAL_MEMORY),
    Trait.SUB_GROUPS: (0.3, Trait.GROUPS),
    Trait.FIXED_GROUP_SIZE: (0.2, Trait.GROUPS),
    Trait.OFFSET: (0.1, Trait.NONE),
    Trait.PRIVATE_ARRAYS: (0.12, Trait.NONE),
    Trait.ATOMICS: (0.2, Trait.NONE),
    Trait.GOTOS: (0.2, Trait.NONE),
    Trait.RETURNS: (0.7, Trait.NONE),
    Trait.HELPERS: (0.04, Trait.NONE),
}

# Each with what it starts as, and its term in the kernel's result. Every kernel has the first two.
VARIABLES = [
    (Value("v0", "u32"), "a.words[gid]", "v0"),
    (Value("v1", "u32"), "gid", "v1 * 3"),
    (Value("s0", "i32"), "a.shorts[gid]", "u32(s0) * 5"),
    (Value("b0", "u8"), "u8(gid + 250)", "b0 * 7"),
    (Value("h0", "i16"), "i16(a.random[2])", "u16(h0)"),
    (Value("w0", "u64"), "a.longs[id]", "fold(w0)"),
    (Value("f0", "float"), "a.floats[gid]", "bits(f0)"),
    (Value("d0", "double"), "0.25", "fold(bits(d0))"),
    (Value("g0", "u32", is_uniform=True), "a.random[3]", "g0"),
]
ARGUMENTS = [
    Value("a.random[0]", "u32", is_uniform=True),
    Value("a.small[1]", "i32", is_uniform=True, is_small=True),
    Value("a.floats[0]", "float", is_uniform=True),
]


def choose_traits(rng: random.Random, idiom: Idiom) -> Trait:
    traits = idiom.needs
    for trait, (probability, base) in TRAITS.items():
        if rng.random() < probability and base in traits and trait not in idiom.forbids:
            traits |= trait
    return traits


class Kernel:
    """Its statements are numbered as they are finished, and those in `omitted` are left out."""

    def __init__(self, seed: int, omitted: Collection[int] = ()) -> None:
        self.seed = seed
        self.omitted = omitted
        self.statement_count = 0
        self.rng = rng = random.Random(seed)
        self.idiom = IDIOMS[seed % len(IDIOMS)]
        self.traits = choose_traits(rng, self.idiom)
        self.dimensions = 2 if Trait.ROWS in self.traits else rng.choice([1, 1, 1, 1, 2, 2, 3])
        if Trait.COLUMNS in self.traits:
            self.dimensions = rng.choice([2, 2, 3])
        self.has_groups = Trait.GROUPS in self.traits
        sizes = ["0", "FUZZ_LANES(8)", "FUZZ_LANES(8)", "FUZZ_LANES(16)", "FUZZ_LANES(16)", "32"]
        self.sub_group_size = rng.choice(sizes) if self.has_groups else "0"
        self.variables = VARIABLES[:2] + rng.sample(VARIABLES[2:], rng.choice([0, 1, 1, 2]))
        self.digest = " + ".join(term for _, _, term in self.variables)
        self.helpers: list[Helper] = []
        self.item = f"sycl::{'nd_item' if self.has_groups else 'item'}<{self.dimensions}>"
        self.fixed_group = self.group_shape() if Trait.FIXED_GROUP_SIZE in self.traits else None

    def keep(self, statement: Lines) -> Lines:
        self.statement_count += 1
        return [] if self.statement_count in self.omitted else statement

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
        if Trait.SUB_GROUPS in self.traits:
            varying["lane"] = "item.get_sub_group().get_local_linear_id()"
            varying["sub_group"] = "item.get_sub_group().get_group_linear_id()"
        return [
            (Value(name, "i32", name in uniform, is_small=True), query)
            for name, query in (varying | uniform).items()
        ]

    def declared(self, code: Lines) -> Lines:
        """Puts before `code` the variables, and the positions that it uses."""
        lines = [f"{value.type} {value.text} = {start};" for value, start, _ in self.variables]
        if Trait.PRIVATE_ARRAYS in self.traits:
            lines += ["Cell cells[3] = {{u8(v0), 1}, {2, gid}, {}};"]
        lines += code
        used = set(re.findall(r"\w+", " ".join(lines)))
        linear_id = "get_global_linear_id" if self.has_groups else "get_linear_id"
        positions = [
            f"const int {value.text} = int({query});"
            for value, query in self.positions()
            if value.text in used
        ]
        return [f"const std::size_t id = item.{linear_id}();", *positions, *lines]

    def statements(self, place: Place, budget: int, idioms: list[Idiom]) -> Lines:
        variables = [value for value, _, _ in self.variables]
        expressions = Expressions(
            self.rng,
            variables * 3 + [value for value, _ in self.positions()] + ARGUMENTS,
            has_private_arrays=Trait.PRIVATE_ARRAYS in self.traits,
            can_read_shared=Trait.LOCAL_MEMORY in self.traits,
            is_straight=Trait.STRAIGHT in self.traits,
        )
        return Statements(
            expressions, variables, budget, self.traits, list(self.helpers), self.keep, idioms
        ).whole(place)

    def helper(self) -> Lines:
        helper = Helper(
            f"helper{len(self.helpers)}",
            needs_uniform=Trait.BARRIERS in self.traits and self.rng.random() < 0.4,
            needs_lockstep=Trait.SUB_GROUPS in self.traits and self.rng.random() < 0.5,
        )
        leave = Jump("return v0 + v1;", must_be_uniform=helper.needs_uniform)
        place = Place(helper.needs_uniform, helper.needs_lockstep, (leave,), depth=2)
        body = self.declared(["v1 += x;", *self.statements(place, 2, []), f"return {self.digest};"])
        self.helpers.append(helper)
        parameters = f"{self.item} item, const Arguments &a, u32 *shared, u32 *table, u32 x"
        return braced(f"[[gnu::noinline]] u32 {helper.name}({parameters})", body)

    def local_memory(self) -> Lines:
        if Trait.LOCAL_MEMORY not in self.traits:
            return ["u32 *shared = nullptr;"]
        start = "&local[0]"
        if Trait.STATIC_MEMORY in self.traits:
            start = f"static_memory<{2 * MAX_GROUP_SIZE}>()"
        clear = ["shared[local_size + lid] = 0;"] * (Trait.ATOMICS in self.traits)
        return [f"u32 *shared = {start};", "shared[lid] = v0;", *clear, BARRIER]

    def body(self) -> Lines:
        has_arrays = Trait.PRIVATE_ARRAYS in self.traits
        lines = ["u32 table[8] = {v0, 1, v1};" if has_arrays else "u32 *table = nullptr;"]
        lines += self.local_memory()
        jumps = (Jump("return;", must_be_uniform=False),) * (Trait.RETURNS in self.traits)
        size = self.rng.choices(list(SIZES), list(SIZES.values()))[0]
        if Trait.ROWS in self.traits:
            size = 0  # Statements index arrays that have room for only MAX_ITEMS.
        place = Place(True, Trait.SUB_GROUPS in self.traits, jumps)
        lines += self.statements(place, size, [] if self.idiom.comes_last else [self.idiom])
        if has_arrays:
            lines += [
                "for (const u32 element : table) v0 = v0 * 31 + element;",
                "for (const Cell &cell : cells) v0 = v0 * 31 + cell.tag + fold(cell.wide);",
            ]
        lines += [f"a.out->finals[gid] = {self.digest};"]
        if self.idiom.comes_last:
            lines += self.statements(place, 0, [self.idiom])
        return self.declared(lines)

    def space(self) -> str:
        """The arguments of `parallel_for` that say which work-items there are."""
        parts = ["global", "local"][: 1 + self.has_groups]
        arguments = [f"range_of<{self.dimensions}>(shape.{part})" for part in parts]
        if Trait.OFFSET in self.traits:
            offset = ", ".join(str(self.rng.randrange(6)) for _ in range(self.dimensions))
            arguments.append(f"sycl::id<{self.dimensions}>({offset})")
        text = ", ".join(arguments)
        return f"sycl::nd_range<{self.dimensions}>({text})" if self.has_groups else text

    def hierarchy(self) -> Lines:
        """Runs the body once or twice, between stretches of code at work-group scope."""
        local = f"range_of<{self.dimensions}>(shape.local)"
        each = f"team.parallel_for_work_item([&](sycl::h_item<{self.dimensions}> h)"
        fill = (
            "tile[h.get_local().get_linear_id()] = a.words[h.get_global().get_linear_id()] + scale;"
        )
        body = ["const auto item = h.get_global();", *self.body()]
        step = ["scale = scale * 3 + tile[0];", *braced(each, body, ");")]
        return braced(
            f"handler.parallel_for_work_group<class seed{self.seed}>({self.space()} / {local}, "
            f"{local}, [=](sycl::group<{self.dimensions}> team)",
            [
                f"u32 tile[{MAX_GROUP_SIZE}];",
                "u32 scale = a.out->groups[team.get_group_linear_id()] += a.random[0];",
                *braced(each, [fill], ");"),
                *braced("for (int round = 0; round <= a.small[0] % 2; ++round)", step),
            ],
            ");",
        )

    def launch(self) -> Lines:
        if Trait.HIERARCHY in self.traits:
            return self.hierarchy()
        arguments, parameters = self.space(), f"{self.item} item"
        if Trait.REDUCTION in self.traits:
            operation = self.rng.choice(["plus", "plus", "maximum", "bit_xor"])
            arguments += f", sycl::reduction(a.out->reduced, sycl::{operation}<u32>())"
            parameters += ", auto &reducer"
        head = f"handler.parallel_for<class seed{self.seed}>({arguments}, [=]({parameters})"
        if self.sub_group_size != "0":
            head += f" [[sycl::reqd_sub_group_size({self.sub_group_size})]]"
        if self.fixed_group:
            head += f" [[sycl::reqd_work_group_size({', '.join(map(str, self.fixed_group))})]]"
        lines = braced(head, self.body(), ");")
        if Trait.LOCAL_MEMORY in self.traits:
            size = "2 * range_of<3>(shape.local).size()"
            lines.insert(0, f"const sycl::local_accessor<u32> local({size}, handler);")
        if Trait.TILE in self.traits:
            shape = self.rng.choice(["{16, 16}", "{8, 33}", "sycl::range<2>(86, 3)"])
            lines.insert(0, f"sycl::local_accessor<u32, 2> tile({shape}, handler);")
        return lines

    def group_shape(self) -> list[int]:
        while True:
            sizes = [self.rng.choice([1, 1, 2, 3, 4, 5, 8, 16]) for _ in range(self.dimensions - 1)]
            sizes += [self.rng.choice([1, 3, 4, 7, 8, 16, 16, 24, 32, 32, 33, 48, 64, 100, 256])]
            if Trait.COLUMNS in self.traits:
                self.rng.shuffle(sizes)
            if math.prod(sizes) <= MAX_GROUP_SIZE and (len(sizes) < 3 or sizes[0] <= MAX_DEPTH):
                return sizes

    def shape(self) -> str:
        while True:
            local = self.fixed_group or self.group_shape()
            sizes = [size * self.rng.randint(1, 4) for size in local]
            if math.prod(sizes) <= MAX_ITEMS:
                break
        if Trait.ROWS in self.traits:
            sizes = [self.rng.randint(1, 5), self.rng.choice([3000, 3004, 3068, 3072, 3073])]
        if not self.traits & (Trait.GROUPS | Trait.HIERARCHY):
            local = []
        padded = (", ".join(map(str, (row + [1, 1, 1])[:3])) for row in (sizes, local))
        return "{{{{{}}}, {{{}}}}}".format(*padded)

    def source(self) -> Lines:
        helper_count = self.rng.randint(1, 2) if Trait.HELPERS in self.traits else 0
        lines = [line for _ in range(helper_count) for line in self.helper()]
        head = "void launch(sycl::handler &handler, const Shape &shape, const Arguments &a)"
        lines += braced(head, self.launch())
        shapes = ", ".join(self.shape() for _ in range(SHAPES_PER_CASE))
        lines += [
            f"constexpr Case test{{{self.seed}, {self.sub_group_size}, launch, {{{shapes}}}}};"
        ]
        return [f"namespace case{self.seed} {{", *lines, "}", ""]


def source(kernels: Iterable[Kernel]) -> str:
    lines = ['#include "operations.hpp"', "", "namespace fuzz {", "namespace {", ""]
    names = []
    for kernel in kernels:
        lines += kernel.source()
        names.append(f"case{kernel.seed}::test,")
    lines += ["}", *braced("const Case cases[] =", names, ";")]
    lines += [f"const std::size_t case_count = {len(names)};", "}", ""]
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
    arguments.output.write_text(source(map(Kernel, arguments.seeds)))
