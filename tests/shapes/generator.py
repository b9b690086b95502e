"""Random structs and classes: each as C# declares it and, where C can, as C does."""

import random
from dataclasses import dataclass, field


@dataclass(kw_only=True)
class Type:
    """The type of a field, with the way that it is marshalled."""

    name: str
    value: str = ""  # C# for a value, made of the number {0}. Empty for a type that is never passed to C.
    declaration: str = "public {type} {name};"
    in_c: str = ""  # The declaration of a member {name}. Empty if C has no such type.
    has_objects: bool = False
    is_marshalled: bool = True
    is_blittable: bool = True
    buffer_length: int = 0

    def can_be_passed(self):
        return bool(self.value)

    def assignments(self, place, numbers):
        places = [f"{place}[{index}]" for index in range(self.buffer_length)] or [place]
        return [f"{each} = {self.value.format(numbers.randrange(1, 100))};" for each in places]


def number(name, in_c, factor):
    """The factor spreads a value over all the bytes."""
    return Type(name=name, value=f"({name})({{0}} * {factor})", in_c=f"{in_c} {{name}}")


def fixed_buffer(element, length):
    return Type(
        name=element.name,
        value=element.value,
        declaration=f"public fixed {{type}} {{name}}[{length}];",
        in_c=f"{element.in_c}[{length}]",
        buffer_length=length,
    )


def converted(name, value, in_c, directive="", **facts):
    declaration = (f"[MarshalAs(UnmanagedType.{directive})] " if directive else "") + Type.declaration
    return Type(name=name, value=value, in_c=in_c, declaration=declaration, is_blittable=False, **facts)


REALS = [number("float", "float", "1.1f"), number("double", "double", "1.1")]
INTEGERS = [
    number("byte", "uint8_t", "1"),
    number("short", "int16_t", "0x101"),
    number("int", "int32_t", "0x1010101"),
    number("long", "int64_t", "0x101010101010101"),
]
BUFFERS = [fixed_buffer(element, length) for element in [*REALS, *INTEGERS[:3]] for length in (2, 3)]
CONVERTED = [
    converted("bool", "true", "int32_t {name}"),
    converted("bool", "true", "uint8_t {name}", "U1"),
    converted("char", "(char){0}", "uint8_t {name}"),
    converted("decimal", "{0}.25m", "int64_t {name}", "Currency"),
    converted("DateTime", "new DateTime(1900 + {0}, 1, 1)", "double {name}"),
    converted("float?", "{0}.1f", "NullableFloat {name}"),
    converted("short?", "{0}", "NullableShort {name}"),
    converted("string", '"a{0}"', "char {name}[5]", "ByValTStr, SizeConst = 5", has_objects=True),
    converted("float[]", "[{0}.1f, 2.1f]", "float {name}[2]", "ByValArray, SizeConst = 2", has_objects=True),
    converted("bool[]", "[true, true]", "int32_t {name}[2]", "ByValArray, SizeConst = 2", has_objects=True),
]
OTHERS = [
    Type(name="DayOfWeek", value="(DayOfWeek){0}", in_c="int32_t {name}"),
    Type(name="void*", value="(void*){0}", in_c="void *{name}"),
    Type(name="Guid"),
    Type(name="decimal"),
    Type(name="Int128", in_c="__int128 {name}"),
    *(Type(name=f"Vector{bits}<int>") for bits in (64, 128, 256)),
    Type(name="string", in_c="char *{name}", has_objects=True, is_blittable=False),
    Type(name="object", has_objects=True, is_marshalled=False),
    Type(name="(byte, int, short)", is_marshalled=False),
    Type(name="(byte, byte, byte)", is_marshalled=False),
]


@dataclass(kw_only=True)
class Shape(Type):
    layout: str
    members: list[Type]
    offsets: list[int] = field(default_factory=list)
    pack: int = 0
    size: int = 0
    repeats: int = 0  # The length of an inline array.
    is_class: bool = False
    base: "Shape | None" = None

    def __post_init__(self):
        parts = self.members + ([self.base] if self.base else [])
        self.has_objects = any(part.has_objects for part in parts)
        self.is_blittable = all(part.is_blittable for part in parts)
        self.is_marshalled = self.layout != "Auto" and all(part.is_marshalled for part in parts)
        is_natural = self.members and not (self.is_class or self.size or any(self.offsets))
        if self.is_marshalled and is_natural and all(member.in_c for member in self.members):
            self.in_c = f"{self.name} {{name}}"

    def fields(self):
        return [(f"{self.name}_{index}", member) for index, member in enumerate(self.members)]

    def can_be_passed(self):
        # Conversions would read each other's bytes.
        overlaps = len(self.offsets) > 1 and not self.is_blittable
        members_can = all(member.can_be_passed() for member in self.members)
        return self.is_marshalled and members_can and not overlaps and not self.is_class

    def assignments(self, place, numbers):
        places = [(f"{place}[{index}]", self.members[0]) for index in range(self.repeats)]
        places = places or [(f"{place}.{name}", member) for name, member in self.fields()]
        return [line for each, member in places for line in member.assignments(each, numbers)]

    def as_csharp(self):
        lines = [member.declaration.format(type=member.name, name=name) for name, member in self.fields()]
        if self.offsets:
            lines = [f"[FieldOffset({offset})] {line}" for offset, line in zip(self.offsets, lines, strict=True)]
        attributes = f"[StructLayout(LayoutKind.{self.layout}, Pack = {self.pack}, Size = {self.size})]"
        attributes += f" [InlineArray({self.repeats})]" if self.repeats else ""
        heading = f"{'class' if self.is_class else 'struct'} {self.name}{f' : {self.base.name}' if self.base else ''}"
        return f"{attributes}\nunsafe {heading} {{ {' '.join(lines)} }}\n"

    def as_c(self):
        length = f"[{self.repeats}]" if self.repeats else ""
        members = "".join(member.in_c.format(name=name + length) + "; " for name, member in self.fields())
        text = f"typedef {'union' if self.offsets else 'struct'} {{ {members}}} {self.name};\n"
        return f"#pragma pack(push, {self.pack})\n{text}#pragma pack(pop)\n" if self.pack else text


class Generator:
    """Makes the shapes of one seed, each of which may hold or derive from earlier ones."""

    def __init__(self, seed):
        self.random, self.seed, self.shapes = random.Random(seed), seed, []

    def sometimes(self, chance, choices, otherwise=0):
        return self.random.choice(choices) if choices and self.random.random() < chance else otherwise

    def member(self, fits):
        structs = [shape for shape in self.shapes if not shape.is_class]
        groups = {5: REALS, 6: INTEGERS, 1: BUFFERS, 3: CONVERTED, 2: OTHERS, 4: structs or INTEGERS}
        while True:
            (group,) = self.random.choices(list(groups.values()), list(groups))
            if fits(chosen := self.random.choice(group)):
                return chosen

    def explicit_fields(self, count, fits, may_have_object):
        """A reference may overlap nothing, so it comes before the others."""
        members = [self.member(lambda type: fits(type) and not type.has_objects) for _ in range(count)]
        choices = self.random.choice([[0], [0, 4, 8, 12], [0, 8], range(12)])
        offsets = [self.random.choice(choices) for _ in members]
        if may_have_object and self.random.random() < 0.15:
            text = next(type for type in OTHERS if type.name == "string")
            return [text, *members], [0, *(offset + 8 for offset in offsets)]
        return members, offsets

    def add(self):
        is_class = self.random.random() < 0.25
        base = self.sometimes(0.7 * is_class, [shape for shape in self.shapes if shape.is_class], None)
        (layout,) = self.random.choices(["Sequential", "Explicit", "Auto"], [5, 3, 2])
        if base and base.layout == "Auto":
            layout = "Auto"
        # dotnet would align an automatic struct of three bytes to three, and then refuse what holds it.
        lengths = {"Sequential": [2, 3, 4], "Explicit": [], "Auto": [2, 4]}[layout]
        repeats = self.sometimes(0.15 * (not is_class), lengths)
        count = 1 if repeats else self.random.choice([0, *[1, 2, 2, 3] * 3, 4, 5, 7])

        def fits(type):
            return not (type.buffer_length and (is_class or repeats)) and not (repeats and type.name == "void*")

        if layout == "Explicit":
            members, offsets = self.explicit_fields(count, fits, may_have_object=not base)
        else:
            members, offsets = [self.member(fits) for _ in range(count)], []
        self.shapes.append(
            Shape(
                name=f"S{self.seed}_{len(self.shapes)}",
                layout=layout,
                members=members,
                offsets=offsets,
                pack=self.sometimes(0.25, [1, 2, 4, 8, 16]),
                size=self.sometimes(0.2 * (not repeats), [3, 8, 12, 16, 16, 20]),
                repeats=repeats,
                is_class=is_class,
                base=base,
            )
        )


def shapes_of(seed, count=30):
    generator = Generator(seed)
    for _ in range(count):
        generator.add()
    return generator.shapes
