"""A C# program that prints what it finds out about each shape, and the C library that it calls."""

import random
from pathlib import Path

HERE = Path(__file__).resolve().parent


def arguments_before(shape):
    """How many integers and reals a call passes first: often so many that the struct finds no registers."""
    numbers = random.Random(shape.name)
    return numbers.choice([0, 3, 4, 5, 6]), numbers.choice([0, 6, 7, 8])


def layout_checks(shape):
    yield f"var value = new {shape.name}();"
    if shape.is_class:
        start = "Unsafe.As<RawData>(value).First"
    else:
        start = f"Unsafe.As<{shape.name}, byte>(ref value)"
        yield f'Print("size", Unsafe.SizeOf<{shape.name}>(), "alignment", Alignment<{shape.name}>());'
    for name, member in shape.fields():
        place = f"value.{name}[0]" if member.buffer_length else f"value.{name}"
        if member.name != "void*":
            yield f'Print("offset", Offset(ref {start}, ref {place}));'
    if shape.is_marshalled:
        names = "".join(f', "{name}"' for name, _ in shape.fields())
        yield f"NativeLayout(typeof({shape.name}){names});"


def passing_checks(shape):
    assignments = " ".join(shape.assignments("filled", random.Random(shape.name)))
    yield f"object box = value; ref var filled = ref Unsafe.Unbox<{shape.name}>(box); {assignments}"
    yield f"var sample = new Sample<{shape.name}>(box);"
    yield "sample.PassEveryWay("
    yield f"    (code, it) => ((delegate* unmanaged<{shape.name}, long, double, void>)code)(it, Mark, Mark),"
    yield f"    (code, bytes, size) => ((delegate* unmanaged<nint, long, {shape.name}>)code)(bytes, size),"
    yield f"    new Echo{shape.name}(sample.Echo));"
    if shape.in_c:
        integers, reals = arguments_before(shape)
        yield f"sample.Expect(echo_{shape.name}({'0, ' * (integers + reals)}filled, Mark, Mark));"


def csharp_for(shape):
    lines = [*layout_checks(shape), *(passing_checks(shape) if shape.can_be_passed() else [])]
    text = f"static void Check{shape.name}()\n{{\n    " + "\n    ".join(lines) + "\n}\n"
    if shape.can_be_passed():
        text += f"delegate {shape.name} Echo{shape.name}({shape.name} value);\n"
    if shape.can_be_passed() and shape.in_c:
        text += f'[DllImport("shapes")] static extern {prototype_of(shape)};\n'
    return text


def prototype_of(shape):
    """It reads the same in both languages."""
    integers, reals = arguments_before(shape)
    before = [f"long i{index}, " for index in range(integers)] + [f"double r{index}, " for index in range(reals)]
    return f"{shape.name} echo_{shape.name}({''.join(before)}{shape.name} value, long integer, double real)"


def c_for(shape):
    offsets = "".join(f", offsetof({shape.name}, {name})" for name, _ in shape.fields())
    text = f"{shape.as_c()}const long layout_{shape.name}[] = {{sizeof({shape.name}){offsets}}};\n"
    if shape.can_be_passed():
        text += f"{prototype_of(shape)} {{ return integer == MARK && real == MARK ? value : ({shape.name}){{}}; }}\n"
    return text


def csharp_source(shapes):
    calls = "".join(f'    Run("{shape.name}", &Check{shape.name});\n' for shape in shapes)
    return (
        (HERE / "Harness.cs").read_text()
        + "".join(shape.as_csharp() for shape in shapes)
        + "static unsafe partial class Harness\n{\n"
        + "".join(map(csharp_for, shapes))
        + f"static void Main()\n{{\n{calls}}}\n}}\n"
    )


def c_source(shapes):
    return (HERE / "registers.c").read_text() + "".join(c_for(shape) for shape in shapes if shape.in_c)
