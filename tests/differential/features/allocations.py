"""Arrays, objects and boxes that never leave their method, and that branches choose between. Only numbers that are read
from them are logged, so the optimiser is free to move them to the stack or to remove them."""

from differential.expressions import Variable
from differential.statements import Feature, braced


class Allocations(Feature):
    name = "allocations"

    def own_declarations(self):
        self.cell_type = self.number_type()
        return [
            f"class Cell {{ public {self.cell_type} Value; public {self.cell_type}[] Items; public Cell Next; }}",
            "sealed class WideCell : Cell { public long Extra = 7; }",
        ]

    def own_statement(self, depth):
        type, allocate, parts_of = self.one_of({self.vectors: 5, self.matrices: 1, self.cells: 3, self.boxes: 1})
        names, chosen = [self.fresh("a") for _ in range(self.pick(2, 2, 3))], self.fresh("a")
        parts = [part for name in names for part in parts_of(name)]
        chosen_parts = parts_of(chosen)

        lines = [f"{type} {name} = {allocate()};" for name in names]
        lines += self.exercise(parts, depth, self.pick(0, 0, 1, 2))
        if self.chance(0.2):
            return self.carried_round_loop(f"{type} {chosen} = {allocate()};", lines, chosen, names, chosen_parts)

        lines += [f"{type} {chosen} = {names[0]};", *self.choice(chosen, names, allocate)]
        identity = Variable(f"({chosen} == {names[0]})", "bool", writable=False)
        lines += self.exercise([*chosen_parts, identity], depth, self.pick(0, 1, 2))
        return braced([*lines, *(f"Log({self.pick(*among).name});" for among in (chosen_parts, parts))])

    def choice(self, chosen, names, allocate):
        first, second = names[:2]
        condition = f"if ({self.value('bool', 1)})"
        cases = [f"case {number}: {chosen} = {name}; break;" for number, name in enumerate(names)]
        return self.pick(
            [f"{chosen} = {self.either(names)};"],
            [f"{chosen} = {self.either(names[::-1])};"],
            [f"{condition} {chosen} = {self.pick(second, allocate())};"],
            [f"{condition} ({chosen}, {second}) = ({second}, {chosen});"],
            [f"{chosen} = {self.either(['null', second])} ?? {first};"],
            [f"switch ({self.value('int', 0)} & 3)", *braced(cases)],
        )

    def carried_round_loop(self, start, allocations, chosen, names, parts):
        """What one iteration allocates may still be in use when the next allocates again."""
        i = self.fresh("i")
        with self.changed(jumps=[]):
            body = [*allocations, *self.exercise(parts, 1, 2)]
        body += [f"if (({i} & {self.pick(0, 1, 2)}) == 0) {chosen} = {self.either(names)};"]
        loop = f"for (int {i} = 0; {i} < {self.pick('3', 'Hide(5)')}; {i}++)"
        return braced([start, loop, *braced(body), f"Log({self.pick(*parts).name});"])

    def short_length(self):
        return self.pick(self.random.randint(1, 6), self.random.randint(1, 40), f"({self.value('int', 0)} & 7) + 1")

    # Each kind of allocation gives its type, a function that allocates one, and a function from a name to its parts.

    def vectors(self):
        element = self.number_type()

        def allocate():
            if self.chance(0.75):
                return f"new {element}[{self.short_length()}]"
            return f"new {element}[] {{ {', '.join(self.operand(element, 1) for _ in range(self.pick(1, 2, 4)))} }}"

        def parts_of(name):
            elements = [Variable(f"{name}[{index}]", element) for index in (0, f"{name}.Length - 1")]
            return [Variable(f"{name}.Length", "int", writable=False), *elements]

        return f"{element}[]", allocate, parts_of

    def matrices(self):
        element = self.number_type()

        def parts_of(name):
            length = Variable(f"{name}.{self.pick('Length', 'GetLength(0)', 'GetLength(1)')}", "int", writable=False)
            return [length, Variable(f"{name}[{self.pick(0, 1)}, 0]", element)]

        return f"{element}[,]", lambda: f"new {element}[{self.pick(2, 3)}, {self.short_length()}]", parts_of

    def cells(self):
        element = self.cell_type

        def allocate():
            fields = f"Value = {self.operand(element, 1)}, Items = new {element}[{self.short_length()}]"
            return f"(Cell)new {self.pick('Cell', 'WideCell')} {{ {fields}, Next = new Cell() }}"

        def parts_of(name):
            return [
                Variable(f"{name}.{self.pick('Value', 'Value', 'Next.Value', 'Items[0]')}", element),
                Variable(f"{name}.Items.Length", "int", writable=False),
                Variable(f"(({name} as WideCell)?.Extra ?? 0)", "long", writable=False),
            ]

        return "Cell", allocate, parts_of

    def boxes(self):
        types = [self.number_type(), self.number_type()]

        def parts_of(name):
            type = self.pick(*types)
            return [
                Variable(f"({name} as {type}?).GetValueOrDefault()", type, writable=False),
                Variable(f"({name}.GetType() == typeof({type}))", "bool", writable=False),
            ]

        return "object", lambda: f"(object){self.operand(self.pick(*types), 1)}", parts_of
