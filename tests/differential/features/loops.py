"""Loops over arrays and spans. Every loop ends, because nothing else writes its counter."""

from differential.expressions import Variable, element_of
from differential.statements import Feature, braced


class Loops(Feature):
    name = "loops"

    def own_declarations(self):
        self.array_types += [f"{type}[]" for type in self.palette]
        return []

    def own_statement(self, depth):
        if len(self.counters) == 2:
            return self.update(depth)
        return self.one_of({self.counted_loop: 4, self.kernel: 6, self.each_loop: 1}, depth)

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
