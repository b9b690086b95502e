"""C#'s number types, and the values of them that are most likely to show a fault."""

WIDTHS = {"sbyte": 8, "byte": 8, "short": 16, "ushort": 16, "char": 16, "int": 32, "uint": 32}
WIDTHS |= {"long": 64, "ulong": 64, "nint": 64, "nuint": 64}
SIGNED = ["sbyte", "short", "int", "long", "nint"]
INTEGERS = list(WIDTHS)
REALS = ["float", "double"]
NUMBERS = INTEGERS + REALS

SPECIAL_REALS = ["NaN", "PositiveInfinity", "NegativeInfinity", "NegativeZero", "Epsilon", "MaxValue", "MinValue"]


def limits(type):
    width = WIDTHS[type]
    return (-(1 << width - 1), (1 << width - 1) - 1) if type in SIGNED else (0, (1 << width) - 1)


def integer_value(random, type):
    low, high = limits(type)
    power = random.choice([1, -1]) << random.randrange(WIDTHS[type])
    small = random.randint(-9, 40)
    value = random.choice([small, small, power + random.randint(-1, 1), random.randint(low, high), low, high])
    return (value - low) % (high - low + 1) + low


def literal(random, type, nonzero=False):
    if type == "bool":
        return random.choice(["true", "false"])
    if type in INTEGERS:
        return f"unchecked(({type})({integer_value(random, type) or int(nonzero)}))"
    if random.random() < 0.1:
        return f"{type}.{random.choice(SPECIAL_REALS)}"
    near_a_limit = integer_value(random, random.choice(INTEGERS)) + random.choice([0, 0.5, -0.5])
    return f"({random.choice([near_a_limit, round(random.uniform(-20, 20), 2)])}{type[0]})"
