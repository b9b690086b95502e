"""Random statements, each a list of lines, and the features that add to them."""

from functools import partial

from differential.expressions import Expressions, Variable, element_of
from differential.number_types import INTEGERS, NUMBERS

INLINING = ["", "[MethodImpl(MethodImplOptions.NoInlining)] ", "[MethodImpl(MethodImplOptions.AggressiveInlining)] "]


def braced(lines):
    return ["{", *(f"    {line}" for line in lines), "}"]


class Statements(Expressions):
    def __init__(self, random, features):
        super().__init__(random, features)
        self.jumps = []  # The statements that can leave the current block.
        self.in_handler = False
        self.array_types = []

    def any_type(self):
        others = [*self.fields, *self.array_types, "bool"]
        return self.number_type() if self.chance(0.6) else self.random.choice(others)

    def log(self, expression, type):
        element = element_of(type)
        if element in NUMBERS:
            return f"LogNumbers<{element}>({expression});"
        return f"LogShapes({expression});" if element else f"Log({expression});"

    def declare(self, type, **properties):
        self.scope.append(Variable(self.fresh("v"), type, **properties))
        return self.scope[-1].name

    def block(self, depth, most=2, first=(), **attributes):
        with self.changed(**{"scope": list(self.scope), **attributes}):
            count = self.random.randint(1, most)
            return braced([*first, *(line for _ in range(count) for line in self.statement(depth - 1))])

    def statement(self, depth):
        makers = {self.store: 6, self.update: 5, self.local: 2, self.alias: 0.7, self.jump: 1}
        if self.may_call:
            makers |= {self.observation: 3}
        if depth > 0:
            makers |= {self.branch: 2, self.switch: 0.4}
            makers |= {partial(feature.own_statement, self): 1.5 for feature in self.features}
        return self.one_of(makers, depth)

    def exercise(self, variables, depth, count, nests=True):
        """Statements that mostly write and log the given numbers."""
        lines = []
        with self.changed(scope=[*self.scope, *variables]):
            for variable in self.random.choices(variables, k=count):
                if nests and self.chance(0.1):
                    lines += self.block(depth, 1)
                elif variable.writable and self.chance(0.7):
                    value = self.operand(variable.type, self.pick(1, 1, 2))
                    lines.append(f"{variable.name} {self.pick('=', '=', '+=')} {value};")
                else:
                    lines.append(f"Log({variable.name});")
        return lines

    def either(self, options):
        """One of the expressions, chosen as the program runs."""
        first, *rest = options
        return f"({self.value('bool', self.pick(0, 1, 1))} ? {first} : {self.either(rest)})" if rest else first

    def number_method(self, header, type, variables):
        """A method that may update one of the numbers, and computes another from them. It calls nothing."""
        with self.changed(scope=variables, may_call=False):
            target = variables[0]
            update = [f"{target.name} += {self.operand(target.type, 1)};"] if self.chance(0.5) else []
            return [header, *braced([*update, f"return {self.value(type, 1)};"])]

    def store(self, _):
        type = self.number_type() if self.counters and self.chance(0.85) else self.any_type()
        return [f"{self.place(type, writable=True)} = {self.value(type, self.pick(2, 2, 3))};"]

    def update(self, _):
        type = self.number_type()
        operator = self.pick("+", "-", "*", *(["^", "|", "&"] if type in INTEGERS else []))
        return [f"{self.place(type, writable=True)} {operator}= {self.value(type, 2)};"]

    def local(self, _):
        type = self.any_type()
        value = self.operand(type, 2)
        return [f"{type} {self.declare(type)} = {value};"]

    def alias(self, _):
        if "int[]" not in self.array_types or self.chance(0.5):
            type = self.any_type()
            place = self.place(type, writable=True)
            return [f"ref {type} {self.declare(type, capturable=False)} = ref {place};"]
        element = self.random.choice(self.palette)
        span = f"{self.place(element + '[]')}.AsSpan({self.pick(0, 0, 1, 3)})"
        return [f"var {self.declare(f'Span<{element}>', writable=False, capturable=False)} = {span};"]

    def observation(self, _):
        type = self.any_type()
        return [self.log(self.value(type, self.pick(2, 3)), type)]

    def jump(self, _):
        return [
            f"if ({self.value('bool', self.pick(1, 2))}) {self.pick('throw new Thrown();', *self.jumps, *self.jumps)}"
        ]

    def branch(self, depth):
        lines = [f"if ({self.value('bool', self.pick(1, 2))})", *self.block(depth, 2)]
        return [*lines, "else", *self.block(depth, 2)] if self.chance(0.5) else lines

    def switch(self, depth):
        sections = []
        for label in [*(f"case {number}" for number in self.random.sample(range(-3, 5), 3)), "default"]:
            sections += [f"{label}:", *self.block(min(depth, 1), 1), "break;"]
        return [f"switch ({self.value('int', 1)} % 5)", *braced(sections)]


class Feature(Statements):
    """Something that only some programs have. A program's generator inherits from each of its features, and calls
    these methods of each."""

    name = ""

    def own_declarations(self):
        """Adds to the types and variables that the program may use, and gives the lines that declare them."""
        return []

    def own_statement(self, depth):
        """The program has at least one of these."""
        return self.observation(depth)

    def own_values(self, type):
        """More ways to make a value of the type, and their weights."""
        return {}
