"""Code that the lowerings' optimisations look for. Seeds take the rows of IDIOMS in turn."""

from expressions import INTEGERS
from statements import Idiom, Lines, Statements, Trait, braced

BARRIER = "sycl::group_barrier(item.get_group());"
# Each array of records, with the type and number of their fields.
RECORDS = {
    "quads": ("u32", 4),
    "triples": ("u32", 3),
    "pixels": ("u8", 4),
    "deep_pixels": ("i16", 4),
}
INLINED_MATHS = ["exp", "exp2", "exp10", "log", "log2", "sin", "cos"]
OTHER_MATHS = ["tanh", "atan", "asinh", "log1p", "cbrt", "erf", "tgamma"]
APPROXIMATIONS = ["rsqrt", "rsqrt", "sqrt", "reciprocal", "exp2", "log2", "sin", "cos"]


def nothing(_: Statements) -> Lines:
    return []


def read_record(s: Statements) -> Lines:
    array = s.e.rng.choice(list(RECORDS))
    fields = "xyzw"[: s.e.rng.choice([3, RECORDS[array][1]])]
    index = s.e.rng.choice(["gid", "a.permutation[gid]", s.e.index(1, False)])
    copy = f"const auto {s.e.rng.choice(['', '&'])}record = a.{array}[{index}];"
    total = " + ".join(f"record.{name} * {2 * place + 1}U" for place, name in enumerate(fields))
    return braced("", [copy, *s.mix_in(total)])


def write_record(s: Statements) -> Lines:
    array = s.e.rng.choice(list(RECORDS))
    type, count = RECORDS[array]
    own = s.e.rng.choice(["gid", "id", "a.permutation[gid]"])
    fields = ", ".join(f"{type}({field})" for field in ["v0", s.e.of("u32"), "v1", "7"][:count])
    value = f"{{{fields}}}" if s.e.chance(0.7) else f"a.{array}[{s.e.index(0, False)}]"
    return [f"a.out->{array}[{own}] = {value};"]


def spaced_fields(s: Statements) -> Lines:
    """Some fields of each work-item's record, with gaps between them, and often under a mask."""
    rng = s.e.rng
    if s.e.chance(0.5):
        stride = rng.randint(2, 16)
        array = rng.choice(["words", "words", "bytes", "shorts", "longs"])
        fields = rng.sample(range(stride), rng.randint(1, min(stride, 6)))
        lines = s.mix_in(" ^ ".join(f"u32(a.{array}[gid * {stride} + {k}]) << {k}" for k in fields))
    else:
        stride = rng.randint(2, 8)
        fields = rng.sample(range(stride), rng.randint(1, stride))
        lines = [f"a.out->fields[gid * {stride} + {k}] = v0 + v1 * {k};" for k in fields]
    return braced(f"if ({s.e.condition()})", lines) if s.e.chance(0.6) else lines


def uniform_division(s: Statements) -> Lines:
    """Of multiples of the divisor too, and of the largest and smallest numbers."""
    type = s.e.rng.choice(INTEGERS)
    divisor = s.e.rng.choice(["a.small[0] + 1", "size", "a.longs[group] >> a.random[0] % 64"])
    extreme = f"(1ULL << (8 * sizeof({type}) - gid % 2 - 1)) * (gid % 3) - gid / 6"
    dividend = s.e.rng.choice(["a.longs[gid]", "id", "u64(d) * a.bytes[gid] - gid % 2", extreme])
    results = [f"{function}({type}({dividend}), d)" for function in ("quotient", "modulo")]
    uses = [line for result in results for line in s.mix_in(result)]
    return braced("", [f"const {type} d = {divisor};", *uses])


def optional_division(s: Statements) -> Lines:
    """Under a uniform test. Powers of two keep the quotient exact."""
    test = s.e.rng.choice(["left > 1", "left % 3 != 0", "left < k"])
    step = ["weight *= 2;", *braced(f"if ({test})", ["weight /= float(1 << (left-- & 3));"])]
    return braced(
        "",
        [
            "float weight = 3;",
            "int left = a.small[1] + 2;",
            *braced("for (int k = 0; k < a.small[0] + 4; ++k)", step),
            *s.mix_in("bits(weight) + left"),
        ],
    )


def bounds_test(s: Statements) -> Lines:
    type = s.e.rng.choice(["u64", "i64", "u32", "i32"])
    position = s.e.rng.choice(["id", "id - a.small[0] * 3", "id * 4", "id + a.longs[0]"])
    bound = s.e.rng.choice(["size - 5", "a.small[1] * 9 - 12", "a.longs[0] + 9", "~0ULL - group"])
    relation = s.e.rng.choice(["<", "<=", ">", ">=", "==", "!="])
    test = f"{type}({position}) {relation} {type}({bound})"
    return braced(f"if ({test})", s.mix_in("a.words[id + 1]"))


def streamed_store(s: Statements) -> Lines:
    own = s.e.rng.choice(["gid", "id"])
    if s.e.chance(0.4):
        return [f"a.streamed_quads[{own}] = {{v0, v1, {s.e.of('u32')}, 7}};"]
    return [f"a.streamed[{own} + a.small[0] / 3 * 3] = {s.e.of('u32')};"]


def shared_store(s: Statements) -> Lines:
    return [f"a.out->flags[{s.e.below(8, uniform=s.e.chance(0.7))}] = 1;"]


def stencil(s: Statements) -> Lines:
    neighbours = " + ".join(f"a.words[{s.e.index(0, False)}]" for _ in range(3))
    back = s.e.rng.randint(1, 40)
    behind = braced(f"if (at >= {back})", s.mix_in(f"a.words[at - {back}] * 3 + a.words[at]"))
    return [
        f"__builtin_prefetch(&a.words[{s.e.index(0, False)}]);",
        *s.mix_in(neighbours),
        *braced("", [f"const int at = {s.e.rng.choice(['gid - 9', 'a.shorts[gid]'])};", *behind]),
    ]


def neighbours(s: Statements) -> Lines:
    """Elements of a grid around the work-item's own, whose rows may or may not be aligned alike."""
    rng = s.e.rng
    array = rng.choice(["words", "words", "floats", "shorts", "bytes"])
    pitch = rng.choice(["64", "a.small[0] * 4 + 64", "a.small[0] + 64"])
    own = rng.choice(["gid", "id", "u32(gid + 200)", "x0 * pitch + x1"])
    steps = ["- 1", "+ 0", "+ 1", *rng.sample(["- pitch", "+ pitch", "+ 4", "- 2"], 2)]
    word = "bits" if array == "floats" else "u32"
    terms = [f"{word}(a.{array}[{own} {step}]) * {2 * k + 1}U" for k, step in enumerate(steps)]
    return braced("", [f"const int pitch = {pitch};", *s.mix_in(" + ".join(terms))])


def position(s: Statements, dimension: str) -> str:
    """A global id, less its offset if it is asked for as in CUDA."""
    group, size, own = (
        f"item.get_{query}({dimension})" for query in ("group", "local_range", "local_id")
    )
    forms = [f"{group} * {size} + {own}", f"int({own}) + int({size}) * int({group})"]
    return f"int({s.e.rng.choice([*forms, f'item.get_global_id({dimension})'])})"


def grid_position(s: Statements) -> Lines:
    last = "item.dimensions - 1"
    size = f"item.get_group_range({last}) * item.get_local_range({last})"
    return s.mix_in(f"a.words[{position(s, '0')} * 5 + {position(s, last)}] + u32({size})")


def columns(s: Statements) -> Lines:
    """So many reads down columns that the lanes are better laid along another dimension."""
    down = position(s, s.e.rng.choice(["0", "item.dimensions - 2"]))
    across = position(s, "item.dimensions - 1")
    reads = " ^ ".join(f"a.words[start + {97 * k}] * {2 * k + 1}U" for k in range(24))
    return braced(
        "", [f"const int start = {across} * (a.small[0] + 40) + {down};", *s.mix_in(reads)]
    )


def upright_groups(s: Statements) -> Lines:
    """In a group one item wide, the lanes of a sub-group read these side by side."""
    down = position(s, s.e.rng.choice(["0", "item.dimensions - 2"]))
    across = position(s, "item.dimensions - 1")
    read = s.e.rng.choice(["a.words[{}]", "a.shorts[{}]", "a.bytes[{}]", "fold(a.longs[{}])"])
    places = [down, f"{across} * (a.small[0] + 3) + {down}"]
    return s.mix_in(" + ".join(map(read.format, places)))


def rejoined_rows(s: Statements) -> Lines:
    """An id is split into row and column. The rows of the input may lie end to end, or not."""
    rng = s.e.rng
    type = rng.choice(["i32", "u32", "u64"])
    length = f"a.small[0] * {rng.choice([0, 1, 8, 8, 25])} + {rng.choice([1, 4, 8, 16])}"
    read = rng.choice(["a.words[{}]", "a.shorts[{}]", "a.bytes[{}]", "fold(a.longs[{}])"])
    uses = [
        *s.mix_in(read.format("row * (length + a.small[1] / 3) + column")),
        *s.mix_in("a.words[row] + a.shorts[column]"),
        "a.out->quads[row * (length + a.small[0] / 5) + column] = a.quads[column + row % 2];",
        "a.out->fields[row * (length + a.small[2] / 3) + column] = v0 + row;",
    ]
    split = f"const {type} length = {length}, row = gid / length, column = gid % length;"
    return braced(
        "", [split, *(braced(f"if ({s.e.condition()})", uses) if s.e.chance(0.5) else uses)]
    )


def stripes(s: Statements) -> Lines:
    count = s.e.rng.choice([2, 3, 8])
    reads = (f"a.words[(group * {count} + {k}) * local_size + lid]" for k in range(count))
    return s.mix_in(" + ".join(reads))


def maths(s: Statements) -> Lines:
    type, suffix = s.e.rng.choice([("float", "f")] * 3 + [("double", "")])
    calls = [
        f"__builtin_{s.e.rng.choice(names)}{suffix}(moderate({s.e.of(type)}))"
        for names in (INLINED_MATHS, OTHER_MATHS)
    ]
    if s.e.chance(0.7):
        return [f"a.out->inexact[gid] = {' + '.join(calls)};"]
    # So many that they stay in their branches, though the argument is the same on every trip.
    cases = [
        f"case {k}: a.out->inexact[gid] = __builtin_{name}{suffix}(argument); break;"
        for k, name in enumerate([*INLINED_MATHS, "tanh", "atan"])
    ]
    choice = braced("switch (a.bytes[gid + k] % 12)", cases)
    loop = braced("for (int k = 0; k <= a.small[0]; ++k)", choice)
    return braced("", [f"const {type} argument = moderate({s.e.of(type)});", *loop])


def power(s: Statements) -> Lines:
    """Some lanes have a base that is zero or negative, or a result that is out of range."""
    type, suffix = s.e.rng.choice([("float", "f"), ("double", "")])
    base = s.e.rng.choice([f"moderate({s.e.of(type)})", f"i32({s.e.below(9)}) - 4"])
    exponent = s.e.rng.choice([s.e.below(5), f"{s.e.below(5)} * 700"])
    power = f"__builtin_pow{suffix}({base}, {exponent})"
    return [f"a.out->inexact[gid] = least({power}, {type}(1000));"]


def exact_maths(s: Statements) -> Lines:
    type, suffix = s.e.rng.choice([("float", "f"), ("float", "f"), ("double", "")])
    name = s.e.rng.choice(["fmod", "remainder", "ldexp"])
    second = f"{s.e.small()} % 60 - 30" if name == "ldexp" else f"moderate({s.e.of(type)})"
    return s.mix_in(f"bits(__builtin_{name}{suffix}({s.e.of(type)}, {second}))")


def approximation(s: Statements) -> Lines:
    """The division makes the harness allow an error of 0.001, as OpenCL's `native_` maths needs."""
    function = f"Approximate::{s.e.rng.choice(APPROXIMATIONS)}"
    call = f"__scythe_approximate({function}, moderate({s.e.of('float')}))"
    return [f"a.out->inexact[gid] = {call} / 256;"]


def halves(s: Statements) -> Lines:
    type = s.e.rng.choice(["float", "double"])
    half = f"__scythe_{type}_to_half({s.e.of(type)} / 3)"
    return s.mix_in(s.e.rng.choice([half, f"bits(__scythe_half_to_float({half}))"]))


def bfloat16s(s: Statements) -> Lines:
    return s.mix_in(f"to_bfloat16({s.e.of('float')} / 3)")


def set_bits(s: Statements) -> Lines:
    type = s.e.rng.choice(["u32", "u64"])
    step = s.e.rng.choice(["++v1;", "v1 += 3;", "v1 = v1 * 3 + u32(rest);"])
    return braced(f"for ({type} rest = {s.e.of(type)}; rest != 0; rest &= rest - 1)", [step])


def byte_products(s: Statements) -> Lines:
    return s.mix_in(f"dot_bytes({s.e.of('u32')}, a.words[gid], v1)")


def assertion(s: Statements) -> Lines:
    never = f"u32({s.e.small()}) > a.words[gid] % 8 + 2000"
    return braced(f"if ({never})", ['__scythe_raise("this cannot happen");'])


def dense_loop(s: Statements) -> Lines:
    """As in a product of matrices."""
    left = s.e.rng.choice(["k * size + gid", "gid * trips + k", "gid + k", "x0 * trips + k"])
    right = s.e.rng.choice(["k", "k * 3 + group", "gid - k"])
    type, array = s.e.rng.choice([("float", "floats"), ("double", "floats"), ("u32", "words")])
    step = f"total += a.{array}[{left}] * a.{array}[{right}];"
    return braced(
        "",
        [
            f"const int trips = {s.e.rng.choice(['a.small[0] * 9 + a.small[1]', '4', '19'])};",
            f"{type} total = 0;",
            *braced("for (int k = 0; k < trips; ++k)", [step]),
            *s.mix_in("bits(total)"),
        ],
    )


def counted_loop(s: Statements) -> Lines:
    """Too long to be unrolled whole."""
    trips = s.e.rng.choice([400, 404, 408, 411, 512])
    index = s.e.rng.choice(["k", "gid + k", "(k + v1) % 64"])
    return braced(f"for (int k = 0; k < {trips}; ++k)", [f"v0 = v0 * 5 + a.words[{index}];"])


def long_loop(s: Statements) -> Lines:
    """Of several times sixteen trips, and any number more."""
    type = s.e.rng.choice(["int", "u32", "std::size_t"])
    trips = s.e.rng.choice(["a.bytes[gid] % 70", "a.random[0] % 100", "gid % 50 + a.small[0]"])
    header = s.e.rng.choice([f"{type} k = 0; k < trips; ++k", f"{type} k = trips; k > 0; --k"])
    value = s.e.rng.choice(["a.words[k]", "a.bytes[gid + k]", "a.triples[k].z", "a.quads[k].y"])
    body = [f"v0 = v0 * 3 + {value};", *["v1 ^= v0 + a.shorts[k * 7];"] * s.e.chance(0.5)]
    return braced("", [f"const {type} trips = {trips};", *braced(f"for ({header})", body)])


def strided_loop(s: Statements) -> Lines:
    """A grid-stride loop, or one over a row of a sparse matrix."""
    type = s.e.rng.choice(["int", "u32", "std::size_t"])
    start, end, step = s.e.rng.choice(
        [
            ("gid", "size * a.small[0] + a.small[1] * 5", "size"),
            ("gid % 32", "a.small[0] * 70 + group", "32"),
            ("a.bytes[gid]", "a.bytes[gid] + a.bytes[gid + 1] % 20", "1"),
        ]
    )
    body = s.mix_in(s.e.rng.choice(["a.words[k]", "a.words[a.permutation[k]]"]))
    return braced(f"for ({type} k = {start}; k < {type}({end}); k += {step})", body)


def small_switch(s: Statements) -> Lines:
    changes = ["++v0;", "v1 += 3;", "v0 ^= v1;", "v1 = v0 - 1;", ""]
    labels = [f"case {value}:" for value in s.e.rng.sample(range(5), 3)] + ["default:"]
    cases = [f"{label} {s.e.rng.choice(changes)} break;" for label in labels]
    switch = braced("switch (a.bytes[gid + k] % 5)", cases[: s.e.rng.randint(3, 4)])
    return braced(f"for (int k = 0; k < {s.e.rng.choice(['1', 'a.small[0] * 3'])}; ++k)", switch)


def loop_with_modes(s: Statements) -> Lines:
    """It tests captured values again and again."""
    tests = [f"a.small[{s.e.rng.randrange(2)}] {s.e.rng.choice(['==', '>'])} {n}" for n in (1, 2)]
    body = ["const u32 word = a.words[gid + k];"]
    for turn in range(4):
        for test in tests:
            body += [f"if ({test}) {s.e.rng.choice(['v0 += word', 'v1 ^= v0'])} >> {turn};"]
    if s.e.chance(0.4):
        body += [f"if ({s.e.coin(5, False)}) break;"]
    return braced("for (int k = 0; k < a.small[2] * 3 + gid % 3; ++k)", body)


def escape_loop(s: Statements) -> Lines:
    """It ends at a constant count, or sooner."""
    type, limit = s.e.rng.choice([("int", 40), ("u32", 100), ("u8", 255), ("i8", 127)])
    step = braced(f"for (; k < {limit} && v0 % 61 != 0; ++k)", ["v0 = v0 * 5 + (v0 >> 7) + 1;"])
    return braced("", [f"{type} k = {s.e.rng.randrange(3)};", *step, *s.mix_in("u32(k)")])


def fixed_tile(s: Statements) -> Lines:
    """Uses the accessor that `Kernel.launch` gives a constant shape."""

    def at(index: str) -> str:
        return f"tile[({index}) / tile.get_range()[1]][({index}) % tile.get_range()[1]]"

    other = at(s.e.rng.choice(["local_size - 1 - lid", "lid / 2"]))
    write = f"{at('lid')} = {s.e.of('u32')};"
    return [write, BARRIER, *s.mix_in(f"{other} + tile.get_range()[0]"), BARRIER]


def tree_in_local_memory(s: Statements) -> Lines:
    fits = "lid < reach && lid + reach < local_size"
    level = [*braced(f"if ({fits})", ["shared[lid] += shared[lid + reach];"]), BARRIER]
    start = s.e.rng.choice(["128", "4", "local_size / 2"])
    tree = braced(f"for (int reach = {start}; reach > 0; reach /= 2)", level)
    return [BARRIER, *tree, *s.mix_in("shared[0]")]


def phases(s: Statements) -> Lines:
    """Barriers with little between them, for the work-items on one side of a bound."""
    type = s.e.rng.choice(["int", "u32", "std::size_t"])
    position = s.e.rng.choice(["lid", "item.get_local_id(0)", "lid * 2", "lid - 5", "gid"])
    relation = s.e.rng.choice(["<", "<", "<=", ">", "=="])
    start = s.e.rng.choice(["local_size / 2", "a.small[0] * 9", "group + 20"])
    change = "shared[lid] = shared[lid] * 3 + u32(bound);"
    step = braced(f"if ({type}({position}) {relation} bound)", [change])
    body = s.e.rng.choice([[*step, BARRIER], [BARRIER, *step]])
    loop = braced(f"for ({type} bound = {start}; bound > 0; bound /= 2)", body)
    return [BARRIER, *loop, BARRIER, *s.mix_in("shared[lid]")]


def masked_meeting(s: Statements) -> Lines:
    kind = s.e.rng.choice(["ballot", "match_any", "match_all"])

    def side() -> Lines:
        return s.mix_in(f"meet<Meeting::{kind}>({s.e.below(3)})")

    if s.e.chance(0.3):
        return side()
    return braced(f"if ({s.e.condition()})", side())[:-1] + braced("} else", side())


def group_algorithm(s: Statements) -> Lines:
    group = "item.get_sub_group()" if s.e.chance(0.6) else "item.get_group()"
    operation = f"sycl::{s.e.rng.choice(['plus', 'maximum', 'bit_xor'])}<u32>()"
    calls = [
        f"reduce_over_group({group}, {s.e.of('u32')}, {operation})",
        f"{s.e.rng.choice(['ex', 'in'])}clusive_scan_over_group({group}, v0, {operation})",
        f"group_broadcast({group}, {s.e.of('u32')})",
        f"any_of_group({group}, {s.e.coin(30, False)})",
    ]
    return s.mix_in("sycl::" + s.e.rng.choice(calls))


def reduction(s: Statements) -> Lines:
    return [f"reducer.combine({s.e.of('u32')});"]


def histogram(s: Statements) -> Lines:
    """Atomics whose results nothing uses, not even the rest of the kernel."""
    bins = s.e.rng.choice([1, 7, 300, 4096])
    updates = [
        f"atomic<Atomic::add>(a.out->bins[(v0 + k) % {bins}], {s.e.rng.choice(['1U', 'v1'])});",
        f"atomic<Atomic::subtract>(a.out->long_sums[{s.e.below(8)}], u64(v0));",
        "atomic<Atomic::add>(a.out->float_sums[k], float(v1 % 3));",
        f"atomic<Atomic::min>(a.out->minima[{s.e.below(8)}], i32(v0));",
    ]
    trips = s.e.rng.choice(["1", "a.small[0]", "v0 % 4"])
    chosen = s.e.rng.choices(updates, [4, 1, 1, 1], k=s.e.rng.randint(1, 2))
    return braced(f"for (u32 k = 0; k < {trips}; ++k)", chosen)


def local_histogram(s: Statements) -> Lines:
    """Atomics in local memory, whose places and amounts come straight from arrays."""
    place = f"a.{s.e.rng.choice(['bytes', 'words'])}[{s.e.index(0, False)}] % local_size"
    amount = f"u32(a.{s.e.rng.choice(['bytes', 'words'])}[gid + {s.e.small(True)}])"
    return [f"atomic<Atomic::add, Scope::work_group>(shared[local_size + {place}], {amount});"]


def group_scope_values(s: Statements) -> Lines:
    """Reads what `Kernel.hierarchy` has prepared."""
    return s.mix_in(f"scale + tile[{s.e.of('u32')} % h.get_local_range().size()]")


def spin_lock(s: Statements) -> Lines:
    return braced(f"if ({s.e.coin(8, False)})", [f"add_under_lock(*a.out, {s.e.of('u32')});"])


def volatile_access(s: Statements) -> Lines:
    return s.mix_in(f"static_cast<volatile u32 *>(shared)[{s.e.shared_index()}]")


def private_loop(s: Statements) -> Lines:
    trips = s.e.rng.choice(
        ["8", "7", "a.small[0] * 2", "int(v0 % 8)", "8 && k < a.bytes[gid] % 16"]
    )
    step = f"table[k] = table[k] * 3 + table[{s.e.rng.choice(['k / 2', '7 - k'])}] + v0;"
    early_exit = braced("if (table[k] % 5 == 0)", ["break;"]) * s.e.chance(0.3)
    return braced(f"for (int k = 0; k < {trips}; ++k)", [step, *early_exit])


def larger_private_array(s: Statements) -> Lines:
    """Cleared in one go, and reached through a pointer that may be another array's."""
    length = s.e.rng.choice([8, 24, 300])
    pointer = f"{s.e.condition()} ? spare : table" if s.e.chance(0.5) else "spare"
    return braced(
        "",
        [
            f"u32 spare[{length}] = {{}};",
            f"spare[{s.e.below(length)}] = v0;",
            *s.mix_in(f"({pointer})[{s.e.below(8)}]"),
        ],
    )


def constant_table(s: Statements) -> Lines:
    """With few entries that are not zero, Clang fills it in place."""
    type = s.e.rng.choice(["i32", "i64", "float", "double"])
    entries = ", ".join(str(s.e.rng.choice([0, 0, 0, 1, -1, 77])) for _ in range(12))

    def read() -> Lines:
        return s.mix_in(f"u32(i32(steps[{s.e.below(12, uniform=s.e.chance(0.5))}]))")

    change = [f"steps[{s.e.rng.choice(['3', 'v0 % 12'])}] = 5;", *read()] * s.e.chance(0.4)
    return braced("", [f"{type} steps[12] = {{{entries}}};", *read(), *change])


def closure_copy(s: Statements) -> Lines:
    function = s.e.rng.choice(["look_up", "look_up_twice", "look_up_pair"])
    table = s.e.rng.choice(["table", "shifted_table"])
    return s.mix_in(f"{function}(a.{table}, {s.e.of('u32')})")


def restricted_pointers(s: Statements) -> Lines:
    return s.mix_in(f"accumulate(&a.out->rows[gid], &a.words[{s.e.small()}])")


def cold_call(s: Statements) -> Lines:
    return s.mix_in(f"rarely({s.e.of('u32')}, {s.e.of('float')})")


def bulky_calls(s: Statements) -> Lines:
    seconds = s.e.rng.sample(["v1", "gid", "a.random[0]"], 2)
    return [f"v0 = bulky(v0, {s.e.rng.choice(seconds)});" for _ in range(12)]


GROUPS = Trait.GROUPS
LOCAL_MEMORY = GROUPS | Trait.BARRIERS | Trait.LOCAL_MEMORY
SUB_GROUPS = GROUPS | Trait.SUB_GROUPS
NOT_STRAIGHT = ~(Trait.STRAIGHT | Trait.OFFSET)

IDIOMS = [
    Idiom(read_record),
    Idiom(read_record, Trait.STRAIGHT, NOT_STRAIGHT),
    Idiom(write_record),
    Idiom(write_record, Trait.STRAIGHT, NOT_STRAIGHT),
    Idiom(streamed_store, forbids=Trait.ATOMICS),
    Idiom(streamed_store, Trait.STRAIGHT, NOT_STRAIGHT),
    Idiom(spaced_fields),
    Idiom(uniform_division),
    Idiom(optional_division),
    Idiom(bounds_test),
    Idiom(shared_store),
    Idiom(stencil),
    Idiom(stencil, Trait.STRAIGHT, NOT_STRAIGHT),
    Idiom(neighbours, Trait.STRAIGHT | Trait.ROWS, NOT_STRAIGHT),
    Idiom(grid_position, GROUPS | Trait.STRAIGHT, NOT_STRAIGHT),
    Idiom(columns, GROUPS | Trait.COLUMNS, Trait.SUB_GROUPS),
    Idiom(upright_groups, SUB_GROUPS | Trait.COLUMNS),
    Idiom(rejoined_rows),
    Idiom(stripes, GROUPS),
    Idiom(maths),
    Idiom(maths, Trait.STRAIGHT, NOT_STRAIGHT),
    Idiom(power),
    Idiom(exact_maths),
    Idiom(approximation),
    Idiom(halves),
    Idiom(bfloat16s),
    Idiom(set_bits),
    Idiom(byte_products),
    Idiom(assertion),
    Idiom(dense_loop),
    Idiom(counted_loop),
    Idiom(long_loop),
    Idiom(strided_loop),
    Idiom(small_switch),
    Idiom(loop_with_modes),
    Idiom(escape_loop),
    Idiom(fixed_tile, GROUPS | Trait.BARRIERS | Trait.TILE, Trait.RETURNS, needs_all_items=True),
    Idiom(tree_in_local_memory, LOCAL_MEMORY, needs_all_items=True),
    Idiom(phases, LOCAL_MEMORY, Trait.RETURNS, needs_all_items=True),
    Idiom(masked_meeting, SUB_GROUPS | Trait.BARRIERS, needs_all_items=True),
    Idiom(group_algorithm, SUB_GROUPS | Trait.BARRIERS, Trait.RETURNS, needs_all_items=True),
    Idiom(reduction, Trait.REDUCTION, Trait.OFFSET | Trait.RETURNS),
    Idiom(histogram, forbids=Trait.ATOMICS, comes_last=True),
    Idiom(local_histogram, LOCAL_MEMORY | Trait.ATOMICS),
    Idiom(group_scope_values, Trait.HIERARCHY, GROUPS | Trait.OFFSET | Trait.HELPERS),
    Idiom(spin_lock, forbids=Trait.SUB_GROUPS),
    Idiom(volatile_access, LOCAL_MEMORY),
    Idiom(private_loop, Trait.PRIVATE_ARRAYS),
    Idiom(larger_private_array, Trait.PRIVATE_ARRAYS),
    Idiom(constant_table),
    Idiom(closure_copy),
    Idiom(restricted_pointers),
    Idiom(cold_call),
    Idiom(bulky_calls, forbids=Trait.SUB_GROUPS),
    Idiom(nothing, LOCAL_MEMORY | Trait.STATIC_MEMORY),
    Idiom(nothing, GROUPS | Trait.BARRIERS | Trait.RETURNS),
    Idiom(nothing, GROUPS | Trait.FIXED_GROUP_SIZE),
    Idiom(nothing, SUB_GROUPS),
    Idiom(nothing, Trait.ATOMICS),
    Idiom(nothing, Trait.GOTOS),
    Idiom(nothing, Trait.HELPERS),
]
