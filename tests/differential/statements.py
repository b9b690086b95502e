"""Random statements, each a list of lines. Every loop ends, because nothing else writes its counter."""

from differential.expressions import Expressions, Variable, element_of
from differential.number_types import INTEGERS, NUMBERS

EXCEPTIONS = ["Thrown", "ArithmeticException", "OverflowException", "IndexOutOfRangeException", "Exception"]


def braced(lines):
    return ["{", *(f"    {line}" for line in lines), "}"]


class Statements(Expressions):
    def __init__(self, random):
        super().__init__(random)
        self.jumps = []  # The statements that can leave the current block.
        self.array_types = [f"{type}[]" for type in self.palette]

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

    def block(self, depth, most=3, first=(), **attributes):
        with self.changed(**{"scope": list(self.scope), **attributes}):
            count = self.random.randint(1, most)
            return braced([*first, *(line for _ in range(count) for line in self.statement(depth - 1))])

    def statement(self, depth):
        makers = {self.store: 6, self.update: 5, self.local: 2, self.alias: 0.7, self.jump: 1}
        if self.may_call:
            makers |= {self.observation: 3}
        if depth > 0:
            makers |= {self.branch: 2, self.switch: 0.6, self.guarded: 0.7 if self.counters else 2.5}
        if depth > 0 and len(self.counters) < 2:
            makers |= {self.counted_loop: 1 if self.counters else 4, self.kernel: 0.5 if self.counters else 6}
            makers |= {self.each_loop: 0.6}
        return self.one_of(makers, depth)

    def store(self, _):
        type = self.number_type() if self.counters and self.chance(0.85) else self.any_type()
        return [f"{self.place(type, writable=True)} = {self.value(type, 3)};"]

    def update(self, _):
        type = self.number_type()
        operator = self.pick("+", "-", "*", *(["^", "|", "&"] if type in INTEGERS else []))
        return [f"{self.place(type, writable=True)} {operator}= {self.value(type, 2)};"]

    def local(self, _):
        type = self.any_type()
        value = self.operand(type, 3)
        return [f"{type} {self.declare(type)} = {value};"]

    def alias(self, _):
        if self.chance(0.5):
            type = self.any_type()
            place = self.place(type, writable=True)
            return [f"ref {type} {self.declare(type, capturable=False)} = ref {place};"]
        element = self.random.choice(self.palette)
        span = f"{self.place(element + '[]')}.AsSpan({self.pick(0, 0, 1, 3)})"
        return [f"var {self.declare(f'Span<{element}>', writable=False, capturable=False)} = {span};"]

    def observation(self, _):
        type = self.any_type()
        return [self.log(self.value(type, 3), type)]

    def jump(self, _):
        return [f"if ({self.value('bool', 2)}) {self.pick('throw new Thrown();', *self.jumps, *self.jumps)}"]

    def branch(self, depth):
        lines = [f"if ({self.value('bool', 2)})", *self.block(depth, 2)]
        return [*lines, "else", *self.block(depth, 2)] if self.chance(0.5) else lines

    def switch(self, depth):
        sections = []
        for label in [*(f"case {number}" for number in self.random.sample(range(-3, 5), 3)), "default"]:
            sections += [f"{label}:", *self.block(min(depth, 1), 1), "break;"]
        return [f"switch ({self.value('int', 1)} % 5)", *braced(sections)]

    def guarded(self, depth):
        lines = ["try", *self.block(depth)]
        has_catch = self.chance(0.8)
        if has_catch:
            name = self.fresh("e")
            condition = f" when ({self.value('bool', 2)})" if self.chance(0.4) else ""
            lines += [f"catch ({self.random.choice(EXCEPTIONS)} {name}){condition}"]
            lines += self.block(depth, 1, [f"Log({name});"], jumps=[*self.jumps, "throw;"])
        if not has_catch or self.chance(0.3):
            lines += ["finally", *self.block(depth, 1, jumps=[])]
        return lines

    def sequence(self):
        """An array or a span of numbers, and the type of its elements."""
        spans = [variable for variable in self.scope if variable.type.startswith("Span<")]
        if spans and self.chance(0.6):
            return spans[-1].name, element_of(spans[-1].type)
        element = self.random.choice(self.palette)
        with self.changed(counters=[]):
            return self.place(f"{element}[]", 0), element

    def loop_body(self, depth, variable, counters):
        # Calls are left out of most loops so that they can be vectorised, and of inner ones so that they end soon.
        may_call = self.may_call and not self.counters and self.chance(0.2)
        return self.block(
            depth if self.chance(0.4) else 0,
            scope=[*self.scope, variable],
            counters=counters,
            jumps=[*self.jumps, "break;", "continue;"],
            may_call=may_call,
            methods=self.methods[:1],
        )

    def loop_header(self):
        """A `for` line, its variable, and an expression that counts from about zero."""
        i, type = self.fresh("i"), self.pick("int", "int", "int", "int", "int", "int", "uint", "long", "byte")
        length = f"{self.sequence()[0]}.Length"
        limit = self.pick(length, length, f"{length} - 3", self.usual_length - 2, f"({self.value('int', 0)} & 63)")
        start, step, counter = self.pick(0, 0, 1, 3), self.pick(1, 1, 1, 1, 1, 2, 3), i
        if type == "int" and self.chance(0.15):
            step = f"1 + ({length} & 3)"
        header = f"{type} {i} = {start}; {i} {self.pick('<', '<', '<', '<=')} {limit}; {i} += {step}"
        if type in ("int", "long") and self.chance(0.2):
            header = f"{type} {i} = {limit} - 1; {i} >= {start}; {i} -= {step}"
        elif type == "int" and self.chance(0.08):
            first = f"(int.MaxValue - {self.usual_length - start})"
            header, counter = f"int {i} = {first}; {i} > 0; {i} += {step}", f"{i} - {first}"
        return f"for ({header})", Variable(i, type, writable=False), counter

    def counted_loop(self, depth):
        header, variable, counter = self.loop_header()
        return [header, *self.loop_body(depth, variable, [*self.counters, counter])]

    def kernel(self, _):
        """A map or a reduction over sequences, which may overlap or be too short."""
        header, variable, counter = self.loop_header()
        lines, scope = [], []
        for _ in range(3):
            (sequence, element), name = self.sequence(), self.fresh("a")
            if self.chance(0.7):
                lines.append(f"var {name} = {sequence};")
                sequence = name
            offset = self.pick("", "", "", "", " + 1", " - 1", " + 2")
            scope.append(Variable(f"{sequence}[(int)({counter}){offset}]", element))
        type = self.number_type()
        lines.append(f"{type} {self.declare(type)} = {self.initial(type)};")
        total = self.scope[-1]
        with self.changed(scope=[*scope, variable], may_call=False, in_kernel=True):
            body = [f"{scope[0].name} = {self.value(scope[0].type, 2)};", f"{total.name} += {self.value(type, 2)};"]
            body = self.pick(body, body[:1], body[:1], body[1:])
        return [*lines, header, *braced(body), self.log(total.name, type)]

    def each_loop(self, depth):
        (sequence, element), name = self.sequence(), self.fresh("x")
        body = self.loop_body(depth, Variable(name, element, writable=False), [*self.counters, f"(byte){name} & 7"])
        return [f"foreach ({element} {name} in {sequence})", *body]

    def mixer(self, type):
        """The body of IShape.Mix. It calls nothing, so nothing recurses."""
        own = [Variable(f"this.{name}", field) for name, field in self.fields[type].items()]
        with self.changed(scope=[*self.scope, *own, Variable("x", "int")], may_call=False):
            return braced([*self.update(0), f"return {self.value('int', 2)};"])

    def surviving(self, lines):
        name = self.fresh("e")
        return ["try", *braced(lines), f"catch (Exception {name}) {{ Log({name}); }}"]
