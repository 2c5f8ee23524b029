"""Random C++ expressions that have no side effects and no undefined behaviour."""

import random
from dataclasses import dataclass, field

INTEGERS = ["u8", "i8", "u16", "i16", "u64", "i64"] + ["u32", "i32"] * 5
REALS = ["float", "float", "float", "double"]
INPUTS = {"u8": "bytes", "i16": "shorts", "u32": "words", "u64": "longs", "float": "floats"}


@dataclass(frozen=True)
class Value:
    text: str
    type: str
    is_uniform: bool = False
    """All work-items of a group that get here see the same."""
    is_small: bool = False
    """An int from 0 to 1024, so that an index made from it needs no mask."""


@dataclass
class Expressions:
    """Each method gives text. With `uniform`, the result is the same throughout a work-group."""

    rng: random.Random
    values: list[Value] = field(default_factory=list)
    has_private_arrays: bool = False
    can_read_shared: bool = False
    is_straight: bool = False
    """Nothing may need a branch."""

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, uniform: bool, types: list[str], small: bool = False) -> str:
        fitting = [
            value
            for value in self.values
            if value.type in types
            and (value.is_uniform or not uniform)
            and (value.is_small or not small)
        ]
        return self.rng.choice(fitting).text

    def small(self, uniform: bool = False) -> str:
        return self.pick(uniform, ["i32"], small=True)

    def below(self, limit: int | str, uniform: bool = False) -> str:
        return f"{self.of('u32', self.chance(0.4), uniform or self.chance(0.3))} % {limit}"

    def of(self, type: str, depth: int = 1, uniform: bool = False) -> str:
        """An expression of exactly that type, which binds as tightly as a call."""
        if type in REALS:
            return f"tame({type}({self.real(type, depth, uniform)}))"
        return f"{type}({self.integer(type, depth, uniform)})"

    def integer(self, type: str, depth: int, uniform: bool) -> str:
        if depth == 0 or self.chance(0.15):
            return self.leaf(uniform)

        def operand(as_type: str = type) -> str:
            return self.of(as_type, depth - 1, uniform or self.chance(0.15))

        bits = 64 if type.endswith("64") else 32
        wide = f"u{bits}"
        choice = self.rng.choice
        return choice(
            [lambda: f"{operand(wide)} {choice('++-*^^|&')} {operand(wide)}"] * 6
            + [lambda: self.load(depth - 1, uniform)] * 3
            + [lambda: f"{choice(['quotient', 'modulo'])}({operand()}, {operand()})"]
            * (not self.is_straight)
            + [
                lambda: f"{operand(wide)} << {operand('u32')} % {bits}",
                lambda: f"{operand()} >> {operand('u32')} % {bits}",
                lambda: f"{operand()} {choice('/%')} {choice([2, 3, 7, 16, 100])}",
                lambda: f"{choice(['least', 'greatest'])}({operand()}, {operand()})",
                lambda: f"{self.condition(uniform, depth - 1)} ? {operand()} : {operand()}",
                lambda: f"__builtin_{choice(['popcount', 'clz', 'ctz'])}({operand('u32')} | 64)",
                lambda: operand(choice(INTEGERS)),
                lambda: f"int({operand(choice(REALS))})",
            ]
        )()

    def leaf(self, uniform: bool) -> str:
        if self.chance(0.12):
            return str(self.rng.choice([1, 2, 5, 31, 127, 255, 65535, 2**31, 2**32 - 1]))
        return self.pick(uniform, INTEGERS)

    def real(self, type: str, depth: int, uniform: bool) -> str:
        if depth == 0 or self.chance(0.15):
            return self.pick(uniform, REALS)

        def operand() -> str:
            return self.of(type, depth - 1, uniform)

        choice = self.rng.choice
        return choice(
            [
                lambda: f"{operand()} {choice('+-*/')} {operand()}",
                lambda: f"{operand()} * {type}(0.3) + {operand()}",
                lambda: f"__builtin_sqrt(__builtin_fabs({operand()}))",
                lambda: f"__builtin_{choice(['floor', 'trunc', 'rint'])}({operand()})",
                lambda: f"{choice(['least', 'greatest'])}({operand()}, {operand()})",
                lambda: f"{type}({self.of(choice(INTEGERS), depth - 1, uniform)}) / 4099",
                lambda: f"a.floats[{self.index(depth - 1, uniform)}]",
            ]
        )()

    def index(self, depth: int, uniform: bool) -> str:
        """An index of an input: often linear in an id, and often about to wrap around."""
        i = "gid" if not uniform and self.chance(0.5) else self.small(uniform)
        near = self.rng.randrange(1, 40)
        row = f"(a.small[0] * 8 + {near})"
        power = "(2 << a.small[2])"
        choice = self.rng.choice
        return choice(
            [
                lambda: i,
                lambda: f"{i} + {self.small(True)}",
                lambda: f"{i} * {choice([2, 3, 4, -1, -2, 17, 60, -33])} + {near}",
                lambda: f"{self.small(uniform)} * {choice(['a.small[0]', '16', '33'])} + {i}",
                lambda: f"{choice(['u32', 'u64', 'i64'])}({i}) + {near}",
                lambda: (
                    f"{i} {choice(['/ 2', '/ 16', '% 8', '& 31', '^ 1', '| 4', '>> 5', '<< 1'])}"
                ),
                lambda: f"{choice(['u8', 'i8'])}({i} + {choice([128, 256]) - near})",
                lambda: f"{choice(['u16', 'i16'])}({i} + {choice([32768, 65536]) - near})",
                lambda: f"{choice(['u8', 'i8', 'u16', 'i16'])}({i} + a.random[0])",
                lambda: f"i32(u32({i}) - {near}U)",
                lambda: f"({i} + {choice(['1', 'size - 1', near])}) % {choice(['size', row])}",
                lambda: f"{i} / {row} * 40 + {i} % {row}",
                lambda: choice([f"least({i} + 1, size - 1)", f"greatest({i} - {near}, 0)"]),
                lambda: choice([f"{i} ^ {power}", f"{i} * 2 - ({i} & ({power} - 1))"]),
                lambda: f"a.permutation[{i}]",
                lambda: self.of(choice(["u8", "i16", "u16"]), depth, uniform),
            ]
        )()

    def load(self, depth: int, uniform: bool) -> str:
        name = INPUTS[self.rng.choice(["u8", "i16", "u32", "u32", "u64"])]
        loads = [lambda: f"a.{name}[{self.index(depth, uniform)}]"] * 4
        if not uniform and not self.is_straight:
            behind = f"u32(gid) - u32({self.small(True)})"
            loads += [
                lambda: f"{behind} < u32(size) ? a.{name}[{behind}] : 3",
                lambda: f"gid > size + a.small[1] ? a.nowhere[{self.small()}] : {self.leaf(False)}",
                lambda: self.own_element()[0],
                lambda: f"a.biased[u32({self.index(0, False)}) + 0x80000000U]",
            ]
            if self.has_private_arrays:
                loads += [lambda: self.private_element()[0]] * 3
            if self.can_read_shared:
                loads += [lambda: f"shared[{self.shared_index()}]"] * 4
        return self.rng.choice(loads)()

    def shared_index(self) -> str:
        return self.rng.choice(
            [
                "lid",
                "local_size - 1 - lid",
                f"(lid + {self.small(True)}) % local_size",
                f"least(l0 * a.small[0] + (lid ^ {self.small(True)} % 8), local_size - 1)",
                self.below("local_size"),
            ]
        )

    def private_element(self) -> tuple[str, str]:
        """An element of a private array, and its type."""
        return self.rng.choice(
            [
                (f"table[{self.below(8)}]", "u32"),
                (f"table[{self.rng.randrange(8)}]", "u32"),
                (f"cells[{self.below(3)}].tag", "u8"),
                (f"cells[{self.below(3)}].wide", "i64"),
                (f"reinterpret_cast<u8 *>(table)[{self.below(32)}]", "u8"),
            ]
        )

    def own_element(self) -> tuple[str, str]:
        """An element of the output that no other work-item touches, and its type."""
        return self.rng.choice(
            [
                (f"a.out->rows[{self.rng.randrange(4)} * size + gid]", "u32"),
                (f"a.out->rows[{self.rng.randrange(4)} * size + id]", "u32"),
                (f"a.out->rows[{self.small()} % 4 * size + gid]", "u32"),
                (f"a.out->columns[gid * 3 + {self.small()} % 3]", "u32"),
                ("a.out->scattered[a.permutation[gid]]", "u32"),
                ("a.out->reversed[size - 1 - gid]", "u32"),
                ("a.out->wrapped[gid / 256 * 256 + u8(gid + a.random[1])]", "u32"),
                ("a.out->bytes[gid]", "u8"),
                ("a.out->shorts[id]", "i16"),
                ("a.out->longs[u32(gid)]", "u64"),
            ]
        )

    def condition(self, uniform: bool = False, depth: int = 1) -> str:
        def comparison() -> str:
            type = self.rng.choice(INTEGERS + REALS)
            operator = self.rng.choice(["<", ">", "<=", ">="])
            return f"{self.of(type, depth, uniform)} {operator} {self.of(type, 0, uniform)}"

        def pair() -> str:
            operator = self.rng.choice(["&&", "||"])
            return f"({comparison()} {operator} {self.coin(2, uniform)})"

        return self.rng.choice(
            [
                comparison,
                pair,
                lambda: self.coin(2, uniform),
                lambda: f"!({self.coin(4, uniform)})",
                lambda: f"{self.small(uniform)} < {self.rng.choice([1, 2, 3, 8, 16, 21, 40])}",
            ]
        )()

    def coin(self, sides: int, uniform: bool) -> str:
        """True about once in `sides`. No optimiser can know its value."""
        mixed = f"u32({self.pick(uniform, INTEGERS)}) + u32({self.small(uniform)})"
        salt = f"a.random[{self.rng.randrange(4)}]"
        return f"(u32({mixed} + {salt}) * {self.rng.getrandbits(32) | 1}U >> 20) % {sides} == 0"
