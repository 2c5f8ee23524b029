"""Random C++ statements that are free of races, and in which every loop ends."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Flag, auto

from expressions import Expressions, Value

Lines = list[str]


class Trait(Flag):
    """What a kernel may hold, and how it is launched."""

    NONE = 0
    GROUPS = auto()
    BARRIERS = auto()
    LOCAL_MEMORY = auto()
    STATIC_MEMORY = auto()
    SUB_GROUPS = auto()
    FIXED_GROUP_SIZE = auto()
    OFFSET = auto()
    PRIVATE_ARRAYS = auto()
    ATOMICS = auto()
    GOTOS = auto()
    RETURNS = auto()
    HELPERS = auto()
    REDUCTION = auto()
    STRAIGHT = auto()
    HIERARCHY = auto()
    ROWS = auto()
    TILE = auto()
    COLUMNS = auto()


@dataclass(frozen=True)
class Jump:
    text: str
    must_be_uniform: bool
    """Work-items that took it alone would miss a barrier."""


@dataclass(frozen=True)
class Place:
    """What is allowed at one point of a kernel."""

    is_uniform: bool
    """The work-items of a group that have not returned all get here, or none does."""
    has_lockstep: bool
    """It is beyond doubt which lanes are here together, so sub-group operations are allowed."""
    jumps: tuple[Jump, ...]
    depth: int = 0

    def inner(self, stays_uniform: bool, *jumps: str) -> "Place":
        is_uniform = self.is_uniform and stays_uniform
        outer = tuple(jump for jump in self.jumps if jump.text not in jumps)
        own = tuple(Jump(text, is_uniform) for text in jumps)
        return Place(is_uniform, self.has_lockstep, outer + own, self.depth + 1)


@dataclass(frozen=True)
class Helper:
    name: str
    needs_uniform: bool
    needs_lockstep: bool


@dataclass(frozen=True)
class Idiom:
    """Code that one optimisation looks for."""

    write: Callable[["Statements"], Lines]
    needs: Trait = Trait.NONE
    forbids: Trait = Trait.NONE
    needs_all_items: bool = False
    comes_last: bool = False
    """Even after the store of the kernel's result."""

    def fits(self, place: Place) -> bool:
        has_lanes = place.has_lockstep or Trait.SUB_GROUPS not in self.needs
        return has_lanes and (place.is_uniform or not self.needs_all_items)


def braced(head: str, body: Lines, tail: str = "") -> Lines:
    return [f"{head} {{".lstrip(), *("  " + line for line in body), f"}} {tail}".rstrip()]


@dataclass
class Statements:
    e: Expressions
    variables: list[Value]
    budget: int
    traits: Trait
    helpers: list[Helper]
    keep: Callable[[Lines], Lines]
    """Sees each statement, and may drop it."""
    pending_idioms: list[Idiom] = field(default_factory=list)
    numbers: Iterator[int] = field(default_factory=itertools.count)

    @property
    def has_barriers(self) -> bool:
        return Trait.BARRIERS in self.traits

    def whole(self, place: Place) -> Lines:
        """Spends the budget, and writes every idiom."""
        lines = self.block(place, self.budget) if self.budget > 0 else []
        while self.pending_idioms:
            lines += self.keep(self.idiom(place))
        return lines

    def block(self, place: Place, length: int | None = None) -> Lines:
        lines: Lines = []
        for _ in range(length or self.e.rng.randint(1, 3)):
            lines += self.keep(self.statement(place))
            if self.budget <= 0:
                break
        return lines

    def statement(self, place: Place) -> Lines:
        self.budget -= 1
        if Trait.STRAIGHT in self.traits:
            return self.assignment(place)
        nests = self.budget > 0 and place.depth < 4
        barriers = self.has_barriers and place.is_uniform
        weights: dict[Callable[[Place], Lines], float] = {
            self.idiom: 8 * any(idiom.fits(place) for idiom in self.pending_idioms[-1:]),
            self.assignment: 5,
            self.store: 3,
            self.private_store: 3 * self.e.has_private_arrays,
            self.atomic: 4 * (Trait.ATOMICS in self.traits),
            self.jump: 0.5 + place.depth,
            self.call: 6 * bool(self.callable_helpers(place)),
            self.sub_group_operation: 5 * place.has_lockstep,
            self.barrier: 7 * barriers,
            self.branch: 6 * nests,
            self.loop: 6 * nests,
            self.switch: 1 * nests,
            self.forward_goto: 3 * (nests and Trait.GOTOS in self.traits),
            self.irreducible_loop: 5 * (nests and Trait.GOTOS in self.traits),
        }
        return self.e.rng.choices(list(weights), list(weights.values()))[0](place)

    def idiom(self, _: Place) -> Lines:
        return self.pending_idioms.pop().write(self)

    def wants_uniform(self, place: Place) -> bool:
        return self.e.chance(0.65 if self.has_barriers and place.is_uniform else 0.35)

    def mix_in(self, text: str) -> Lines:
        target = self.e.rng.choice(["v0", "v1"])
        return [f"{target} = {target} * 31 + fold({text});"]

    def assignment(self, place: Place) -> Lines:
        target = self.e.rng.choice(
            [variable for variable in self.variables if place.is_uniform or not variable.is_uniform]
        )
        depth = self.e.rng.choice([1, 1, 2])
        value = self.e.of(target.type, depth, target.is_uniform or self.e.chance(0.15))
        # At the top level, a plain assignment would make what came before it dead.
        if place.depth > 0 and self.e.chance(0.4):
            return [f"{target.text} = {value};"]
        if target.type in ("float", "double"):
            return [f"{target.text} = tame({target.text} + {value});"]
        wide = "u64" if target.type.endswith("64") else "u32"
        return [f"{target.text} = {target.type}({wide}({target.text}) * 3 + {wide}({value}));"]

    def store(self, _: Place) -> Lines:
        if self.e.chance(0.15):
            return [f"a.out->floats[gid] = {self.e.of('float')};"]
        element, type = self.e.own_element()
        return [
            f"{element} ^= {self.e.of(type)};"
            if self.e.chance(0.5)
            else f"{element} = {self.e.of(type)};"
        ]

    def private_store(self, _: Place) -> Lines:
        if self.e.chance(0.15):
            return [f"cells[{self.e.below(3)}] = Cell(cells[{self.e.below(3)}]);"]
        element, type = self.e.private_element()
        return [f"{element} = {self.e.of(type)};"]

    def atomic(self, _: Place) -> Lines:
        """An array has one commutative operation, and no result depends on who came first."""
        e = self.e
        index = e.below(8)
        scope = e.rng.choice(["device", "device", "system"])
        order = e.rng.choice(["relaxed", "relaxed", "acq_rel", "seq_cst"])
        updates = ["add", "load"]
        # In a loop these look like a spin lock, which a kernel with sub-groups may not take.
        if Trait.SUB_GROUPS not in self.traits:
            updates += ["exchange", "bit_or"]
        change = e.rng.choice(["add", "subtract"])
        choices = [
            [
                f"atomic<Atomic::{change}, Scope::{scope}, Order::{order}>"
                f"(a.out->sums[{index}], {e.of('u32', 1, e.chance(0.3))});"
            ],
            [f"add_by_exchange(a.out->sums[{index}], {e.of('u32')});"],
            [f"atomic<Atomic::add>(a.out->long_sums[{index}], {e.of('u64')});"],
            [f"atomic<Atomic::add>(a.out->float_sums[{index}], float({e.below(3)}));"],
            [f"atomic<Atomic::min>(a.out->minima[{index}], {e.of('i32')});"],
            [f"atomic<Atomic::max>(a.out->maxima[{index}], {e.of('u32')});"],
            [f"atomic<Atomic::bit_xor>(a.out->parities[{index}], {e.of('u32')});"],
            ["draw_ticket(*a.out);"],
            self.mix_in(
                f"atomic<Atomic::{e.rng.choice(updates)}>(a.out->owned[gid], {e.of('u32')})"
            ),
        ]
        if e.can_read_shared:
            tally = f"shared[local_size + {e.below('local_size')}]"
            choices += [[f"atomic<Atomic::add, Scope::work_group>({tally}, {e.of('u32')});"]] * 4
        return e.rng.choice(choices)

    def sub_group_operation(self, _: Place) -> Lines:
        e = self.e
        if e.chance(0.08):
            return ["__scythe_sub_group_barrier();"]
        source = e.rng.choice(["lane ^ 1", "lane + 1", "lane - 2", e.small(True), e.of("u32", 1)])
        operation = e.rng.choice(["add", "add", "multiply", "min", "max", "bit_xor", "bit_and"])
        operand = e.of(e.rng.choice(["u32", "i32", "u64", "i64"]), 1, e.chance(0.2))
        results = [
            f"__scythe_ballot({e.condition(e.chance(0.2))})",
            f"shuffle({e.of('u32')}, {source})",
            f"bits(reduce<Combine::{operation}>({operand}))",
            f"bits(reduce<Combine::add>({e.of('float')}))",
        ]
        return self.mix_in(e.rng.choices(results, [3, 3, 3, 1])[0])

    def barrier(self, _: Place) -> Lines:
        """The first half of `shared` changes only between two barriers, so other code may read it.
        The second half is the opposite: atomics change it anywhere, and it is read only here."""
        barrier = "sycl::group_barrier(item.get_group());"
        if not self.e.can_read_shared or self.e.chance(0.2):
            return [barrier]
        alone = replace(self.e, can_read_shared=False)
        slot = self.e.rng.choice(["lid", "local_size - 1 - lid", "(lid + a.small[2]) % local_size"])
        between = [f"shared[{slot}] = {alone.of('u32')} + v0;"]
        if Trait.ATOMICS in self.traits:
            between += self.mix_in("shared[local_size + lid]")
        after = self.mix_in(f"shared[{self.e.shared_index()}]")
        if self.e.chance(0.3):
            after += braced("if (lid == local_size / 2)", ["a.out->groups[group] ^= v0;"])
        return [barrier, *between, barrier, *after]

    def callable_helpers(self, place: Place) -> list[Helper]:
        return [
            helper
            for helper in self.helpers
            if (place.is_uniform or not helper.needs_uniform)
            and (place.has_lockstep or not helper.needs_lockstep)
        ]

    def call(self, place: Place) -> Lines:
        helper = self.e.rng.choice(self.callable_helpers(place))
        return self.mix_in(f"{helper.name}(item, a, shared, table, {self.e.of('u32')})")

    def jump(self, place: Place) -> Lines:
        """No sub-group operation comes just before it: whether lanes that leave a loop on
        different trips meet there is up to each device."""
        jumps = [jump for jump in place.jumps if place.is_uniform or not jump.must_be_uniform]
        if not jumps:
            return self.assignment(place)
        jump = self.e.rng.choice(jumps)
        uniform = jump.must_be_uniform or self.e.chance(0.2)
        inner = place.inner(uniform)
        before = self.e.rng.choice([self.store, self.assignment, lambda _: []])(inner)
        if jump.text == "return;" and self.e.chance(0.7):
            before += ["a.out->finals[gid] = v0 + v1;"]
        sides = 6 if jump.text.startswith("return") else 3
        return braced(f"if ({self.e.coin(sides, uniform)})", [*before, jump.text])

    def branch(self, place: Place) -> Lines:
        uniform = self.wants_uniform(place)
        lines = braced(f"if ({self.e.condition(uniform)})", self.block(place.inner(uniform)))
        if self.e.chance(0.5):
            lines[-1:] = braced("} else", self.block(place.inner(uniform)))
        return lines

    @contextmanager
    def counter(self, is_uniform: bool) -> Iterator[str]:
        name = f"i{next(self.numbers)}_"
        self.e.values += [Value(name, "i32", is_uniform, is_small=True)] * 3
        yield name
        del self.e.values[-3:]

    def loop(self, place: Place) -> Lines:
        uniform = self.wants_uniform(place)
        rng = self.e.rng
        if uniform:
            trips = rng.choice([f"a.small[{rng.randrange(4)}]", "3", "1 + group % 3"])
        else:
            trips = rng.choice([f"int({self.e.of('u32')} % 5)", "gid % 4", "gid / 16 % 3"])
        # A loop with uniform bounds can still be left by some lanes alone.
        inner = place.inner(uniform and self.e.chance(0.85), "break;", "continue;")
        with self.counter(inner.is_uniform) as i:
            body = self.block(inner)
        return rng.choice(
            [
                braced(f"for (int {i} = 0; {i} < {trips}; ++{i})", body),
                braced(f"for (int {i} = {trips}; {i} > 0; --{i})", body),
                braced("", [f"int {i} = 0;", *braced(f"while ({i}++ < {trips})", body)]),
                braced("", [f"int {i} = 0;", *braced("do", body, f"while (++{i} < {trips});")]),
            ]
        )

    def switch(self, place: Place) -> Lines:
        uniform = self.wants_uniform(place)
        inner = place.inner(uniform, "break;")
        labels = [f"case {value}:" for value in self.e.rng.sample(range(6), 3)] + ["default:"]
        self.e.rng.shuffle(labels)
        lines: Lines = []
        falls_in = False
        for label in labels[: self.e.rng.randint(2, 4)]:
            here = replace(inner, has_lockstep=inner.has_lockstep and not falls_in)
            falls_in = self.e.chance(0.3)
            lines += braced(label, self.block(here, 1), "" if falls_in else "break;")
        return braced(f"switch ({self.e.of('u32', 1, uniform)} % 6)", lines)

    def forward_goto(self, place: Place) -> Lines:
        label = f"skip{next(self.numbers)}"
        inner = place.inner(self.wants_uniform(place), f"goto {label};")
        return [*braced("", self.loop(inner) + self.block(inner, 1)), f"{label}:;"]

    def irreducible_loop(self, place: Place) -> Lines:
        """A loop with two ways in."""
        uniform = self.wants_uniform(place)
        inner = replace(place.inner(uniform), has_lockstep=False)
        entry = self.e.condition(uniform)
        with self.counter(inner.is_uniform) as i:
            return braced(
                "",
                [
                    f"int {i} = 0;",
                    f"if ({entry}) goto middle_{i};",
                    *braced(f"top_{i}:", self.block(inner, 1)),
                    *braced(f"middle_{i}:", self.block(inner, 1)),
                    f"if (++{i} < 4 && !({self.e.coin(3, uniform)})) goto top_{i};",
                ],
            )
