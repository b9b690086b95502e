"""Two buffers that cannot move, each reached in several ways: by its own name, by pointers, by references and by spans.
Every access is within a buffer. No address is logged, and no real is read as an integer, which would show the bits of
a NaN."""

from dataclasses import dataclass, field

from differential.expressions import Variable
from differential.number_types import INTEGERS, WIDTHS
from differential.statements import Feature, braced

LENGTH = 8


@dataclass
class Buffer:
    pointer: str
    declarations: list[str]  # The last may be a `fixed`, so a block must follow.
    elements: list[str] = field(default_factory=list)  # Each by the buffer's own name.


class Pointers(Feature):
    name = "pointers"

    def own_statement(self, depth):
        type = self.number_type()
        buffers = [self.buffer(type), self.buffer(type)]
        lines, variables, reached = [], [], []
        for _ in range(self.pick(1, 2)):
            target, other = self.random.sample(buffers, 2)
            index = self.random.randrange(len(target.elements))
            declarations, alias = self.alias_of(type, target, index, other)
            lines += declarations
            reached.append(target.elements[index])
            variables += [Variable(reached[-1], type, capturable=False), alias, alias]

        lines += self.exercise(variables, depth, self.pick(2, 3, 4))
        if all(len(buffer.elements) == LENGTH for buffer in buffers) and self.chance(0.5):
            lines += self.bulk_operation(type, *(self.pick(*buffers).pointer for _ in range(2)))
        lines += [f"Log({element});" for element in reached]

        for buffer in buffers:
            lines = [*buffer.declarations, *braced(lines)]
        return braced(lines)

    def buffer(self, type):
        pointer, name = self.fresh("q"), self.fresh("b")

        def indexed(owner, *declarations):
            return Buffer(pointer, list(declarations), [f"{owner}[{index}]" for index in range(LENGTH)])

        def pinned(declaration, address):
            return indexed(name, declaration, f"fixed ({type}* {pointer} = {address})")

        def single(*declarations):
            return Buffer(pointer, list(declarations), [name])

        array = self.pick(f"new {type}[{LENGTH}]", f"Numbers<{type}>({LENGTH}, {self.fresh('')})")
        reference = f"ref {type} {name} = ref {self.place(type, writable=True)};"
        buffers = [
            single(f"{type} {name} = {self.operand(type, 1)};", f"{type}* {pointer} = &{name};"),
            single(reference, f"fixed ({type}* {pointer} = &{name})"),
            pinned(f"{type}[] {name} = {array};", self.pick(name, f"&{name}[0]")),
            indexed(name, f"Eight<{type}> {name} = default;", f"{type}* {pointer} = ({type}*)&{name};"),
        ]
        if not self.in_handler:  # C# has no stackalloc there.
            allocation = f"stackalloc {type}[{LENGTH}{self.pick('', '', ' + Hide(1)')}]"
            buffers += [indexed(pointer, f"{type}* {pointer} = {allocation};")] * 2
            buffers += [pinned(f"Span<{type}> {name} = {allocation};", name)]
        return self.pick(*buffers)

    def alias_of(self, type, target, index, other):
        """Declarations, and another name for an element of the target, which may be reached from the other buffer."""
        name, address, start = self.fresh("r"), f"({target.pointer} + {index})", other.pointer
        hidden = self.pick("{}", "Hide({})").format

        if self.chance(0.35):
            origin, element = f"ref {other.elements[0]}", f"ref {target.elements[index]}"
            span = f"new Span<{type}>({target.pointer}, {len(target.elements)})"
            reference = self.pick(
                f"Unsafe.AddByteOffset({origin}, {hidden(f'Unsafe.ByteOffset({origin}, {element})')})",
                f"Unsafe.SubtractByteOffset({origin}, {hidden(f'Unsafe.ByteOffset({element}, {origin})')})",
                f"Unsafe.Add(ref {target.elements[0]}, {hidden(index)})",
                f"{span}.Slice({hidden(index)})[0]",
            )
            return [f"ref {type} {name} = ref {reference};"], Variable(name, type, capturable=False)

        pointer = self.pick(
            f"{target.pointer} + ({self.value('int', 0)} & {len(target.elements) - 1})",
            self.either([address, start]),
            hidden(f"(nint){address}"),
            f"(byte*){start} + {hidden(f'((byte*){address} - (byte*){start})')}",
            f"(byte*){start} - {hidden(f'((byte*){start} - (byte*){address})')}",
            f"(nuint){start} ^ {hidden(f'((nuint){start} ^ (nuint){address})')}",
        )
        if type in INTEGERS and self.chance(0.3):
            type = self.pick(*(narrower for narrower in INTEGERS if WIDTHS[narrower] <= WIDTHS[type]))
        return [f"{type}* {name} = ({type}*)({pointer});"], Variable(f"(*{name})", type, capturable=False)

    def bulk_operation(self, type, source, target):
        """Works on parts of two buffers, which may be the same one."""
        count, walker = self.random.randint(1, LENGTH), self.fresh("r")
        start, other_start = (self.random.randint(0, LENGTH - count) for _ in range(2))
        read, written = f"({source} + {start})", f"({target} + {other_start})"
        count = self.pick("{}", "Hide({})").format(count)
        span, size = f"new Span<{type}>({written}, {count})", f"{count} * sizeof({type})"

        operations = [
            f"new Span<{type}>({read}, {count}).CopyTo({span});",
            f"{span}.{self.pick('Clear()', f'Fill({self.operand(type, 1)})')};",
            f"Buffer.MemoryCopy({read}, {written}, {size}, {size});",
            f"for ({type}* {walker} = {written}; {walker} < {written} + {count}; {walker}++) "
            f"*{walker} += {read}[{walker} - {written}];",
            f"foreach (ref {type} {walker} in {span}) {walker} += *{read};",
        ]
        if type in INTEGERS:
            operations += [
                f"MemoryMarshal.AsBytes({span})[^1] ^= 0x55;",
                f"Unsafe.WriteUnaligned((byte*){target} + {self.pick(1, 3)}, Unsafe.ReadUnaligned<int>({source}));",
            ]
        return [self.pick(*operations), f"LogNumbers(new ReadOnlySpan<{type}>({target}, {LENGTH}));"]
