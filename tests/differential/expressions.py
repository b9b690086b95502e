"""Random expressions. Each has exactly the type that was asked for, and is never a constant to the C# compiler, which
would fold it or refuse it. Most cannot throw, so that a program gets a long way."""

import contextlib
from dataclasses import dataclass

from differential.number_types import INTEGERS, NUMBERS, REALS, SIGNED, WIDTHS, limits, literal

CLASS = "Node"
SHORTEST_USUAL_ARRAY = 8


@dataclass
class Variable:
    name: str
    type: str
    writable: bool = True
    capturable: bool = True
    weight: float = 6  # How often it is used, against the others.


@dataclass
class Method:
    name: str
    result: str
    parameters: list[tuple[str, str]]  # Each is a modifier, such as "ref ", and a type.


def element_of(type):
    return type.removesuffix("[]") if type.endswith("[]") else type[5:-1] if type.startswith("Span<") else None


class Expressions:
    def __init__(self, random, features):
        self.random = random
        self.features = features
        self.palette = ["int", *random.sample(NUMBERS, 3)]
        self.usual_length = random.randint(SHORTEST_USUAL_ARRAY, 70)
        self.fields = {}  # Of each struct and class, their types by name.
        self.scope = []
        self.methods = []
        self.counters = []  # For each enclosing loop, an expression that counts its iterations.
        self.may_call = False
        self.in_kernel = False  # In a loop that has nothing to stop it from being vectorised.
        self.names = 0

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *options):
        return self.random.choice(options)

    def one_of(self, makers, *arguments):
        """Calls one of the functions, which are the keys; the values are their weights."""
        return self.random.choices(list(makers), list(makers.values()))[0](*arguments)

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    @contextlib.contextmanager
    def changed(self, **attributes):
        before = {name: getattr(self, name) for name in attributes}
        vars(self).update(attributes)
        yield
        vars(self).update(before)

    def number_type(self):
        return self.random.choice(self.palette if self.chance(0.8) else NUMBERS)

    def paths(self, start, goal):
        """The chains of fields and indices, written `[]`, that lead from one type to another."""
        if start == goal:
            return [""]
        if element := element_of(start):
            return ["[]" + rest for rest in self.paths(element, goal)]
        fields = self.fields.get(start, {}).items()
        return [f".{name}{rest}" for name, type in fields for rest in self.paths(type, goal)]

    def places(self, type, writable):
        """The variables, fields and elements of a type, and their weights."""
        return {
            # The elements that a loop walks give the optimiser the most to do.
            variable.name + path: variable.weight * (20 if self.counters and "[]" in path else 1) / 3 ** path.count(".")
            for variable in self.scope
            for path in self.paths(variable.type, type)
            if variable.writable or not writable or "[]" in path
        }

    def place(self, type, depth=1, writable=False):
        """Each type has a static field, so only a scope that is narrowed to a few numbers can lack a place."""
        places = self.places(type, writable)
        if not places:
            other = self.random.choice(self.scope).name
            return f"({other} > 5)" if type == "bool" else f"(({type})({other}))"
        first, *rest = self.random.choices(list(places), list(places.values()))[0].split("[]")
        return first + "".join(f"[{self.index(depth - 1)}]{part}" for part in rest)

    def index(self, depth):
        if self.counters and self.chance(0.9):
            counter = f"(int)({self.random.choice(self.counters)})"
            return counter if self.chance(0.65) else f"{counter} {self.pick('+ 1', '- 1', '+ 2', '- 3', '* 2', '/ 2')}"
        if depth < 0 or self.chance(0.5):
            return str(self.random.randrange(SHORTEST_USUAL_ARRAY))
        index = self.value("int", depth)
        return index if self.chance(0.05) else f"{index} & {SHORTEST_USUAL_ARRAY - 1}"

    def initial(self, type):
        """A value that depends on no variable."""
        if type == CLASS:
            return self.pick(f"new {CLASS}()", f"({CLASS})new Derived()")
        if type in self.fields:
            fields = ", ".join(f"{name} = {self.initial(field)}" for name, field in self.fields[type].items())
            return f"new {type} {{ {fields} }}"
        if element := element_of(type):
            length = self.usual_length if self.chance(0.85) else self.random.randint(0, 70)
            is_zero = element in self.fields or self.chance(0.1)
            return f"(new {element}[{length}])" if is_zero else f"Numbers<{element}>({length}, {self.fresh('')})"
        return self.pick("{}", "Hide({})").format(literal(self.random, type))

    def value(self, type, depth):
        if depth <= 0:
            return self.place(type, depth)
        makers = {self.place: 4, self.conditional: 1, self.assignment: 0.4}
        if type in NUMBERS:
            makers |= {self.arithmetic: 8, self.conversion: 4, self.division: 1.5, self.library: 1.5}
        if type in INTEGERS:
            makers |= {self.bitwise: 4, self.checked: 0.4, self.saturation: 1}
        if type == "bool":
            makers |= {self.comparison: 14, self.logic: 3}
        if type in self.fields or element_of(type):
            makers |= {self.construction: 3}
        if self.may_call:
            makers |= {self.call: 3}
            for feature in self.features:
                makers |= feature.own_values(self, type)
        if self.in_kernel:
            makers |= dict.fromkeys([self.assignment, self.division, self.checked], 0)
        return self.one_of(makers, type, depth)

    def operand(self, type, depth):
        is_literal = type in NUMBERS and self.chance(0.3)
        return literal(self.random, type) if is_literal else self.value(type, depth - 1)

    def operands(self, type, depth):
        pair = [self.value(type, depth - 1), self.operand(type, depth)]
        return pair if self.chance(0.8) else pair[::-1]

    def conditional(self, type, depth):
        left, right = self.operands(type, depth)
        return f"({self.value('bool', depth - 1)} ? {left} : {right})"

    def assignment(self, type, depth):
        if not self.places(type, writable=True):
            return self.place(type, depth)
        place = self.place(type, depth, writable=True)
        if type in NUMBERS and self.chance(0.5):
            return self.pick("({}++)", "(--{})").format(place)
        return f"({place} = {self.operand(type, depth)})"

    def arithmetic(self, type, depth):
        left, right = self.operands(type, depth)
        if (type in SIGNED or type in REALS) and self.chance(0.1):
            return f"(({type})(-{self.value(type, depth - 1)}))"
        return f"(({type})({left} {self.pick('+', '-', '*')} {right}))"

    def checked(self, type, depth):
        left, right = self.operands(type, depth)
        return f"checked(({type})(unchecked({left}) {self.pick('+', '-', '*')} unchecked({right})))"

    def division(self, type, depth):
        divisor = self.value(type, depth - 1)
        if self.chance(0.5):
            divisor = literal(self.random, type, nonzero=True)
        elif type in INTEGERS and self.chance(0.8):
            divisor = f"({divisor} | 1)"
        return f"(({type})({self.value(type, depth - 1)} {self.pick('/', '%')} {divisor}))"

    def bitwise(self, type, depth):
        if self.chance(0.5):
            left, right = self.operands(type, depth)
            return f"(({type})({left} {self.pick('&', '|', '^')} {right}))"
        shifted = self.pick("", "", "~") + self.value(type, depth - 1)
        return f"(({type})({shifted} {self.pick('<<', '>>', '>>>')} {self.operand('int', depth)}))"

    def conversion(self, type, depth):
        source = self.value(self.number_type(), depth - 1)
        is_checked = not self.in_kernel and self.chance(0.06)
        return f"checked(({type})unchecked({source}))" if is_checked else f"(({type})({source}))"

    def saturation(self, type, depth):
        """The spellings that may become one saturating instruction, and near misses of them."""
        if WIDTHS[type] == 64:
            return self.arithmetic(type, depth)
        wide = "long" if WIDTHS[type] == 32 else "int"
        low, high = (limit + self.pick(0, 0, 0, 0, 0, 1, -1) for limit in limits(type))
        left, right = self.operands(type, depth)
        exact = f"({wide}){left} {self.pick('+', '-')} {right}"
        limited = self.pick(f"Min({exact}, {high})", f"Max({exact}, {low})", f"Clamp({exact}, {low}, {high})")
        return f"(({type})Math.{limited})"

    def library(self, type, depth):
        """Only functions whose results are exactly specified."""
        unary, binary = ["PopCount", "LeadingZeroCount", "TrailingZeroCount"], ["Min", "Max"]
        if type in REALS:
            unary = ["Abs", "Sqrt", "Floor", "Ceiling", "Round", "Truncate"]
        elif type in SIGNED:
            unary.append("Abs")
        elif type == "char":
            return self.arithmetic(type, depth)
        if self.chance(0.5):
            return f"{type}.{self.random.choice(binary)}({', '.join(self.operands(type, depth))})"
        if type in INTEGERS and self.chance(0.3):
            return f"{type}.RotateLeft({self.value(type, depth - 1)}, {self.operand('int', depth)})"
        return f"{type}.{self.random.choice(unary)}({self.value(type, depth - 1)})"

    def comparison(self, _, depth):
        left, right = self.operands(self.number_type(), depth)
        return f"({left} {self.pick('==', '!=', '<', '<=', '>', '>=')} {right})"

    def logic(self, type, depth):
        left, right = self.operands(type, depth)
        return f"({self.pick('', '!')}{left} {self.pick('&&', '||', '&', '|', '^')} {right})"

    def construction(self, type, depth):
        if self.chance(0.04):
            return f"Hide<{type}>(default)"
        if type == CLASS or element_of(type):
            return self.initial(type)
        name, field = self.random.choice(list(self.fields[type].items()))
        return f"({self.value(type, depth - 1)} with {{ {name} = {self.operand(field, depth)} }})"

    def call(self, type, depth):
        methods = [method for method in self.methods if method.result == type]
        return self.invocation(self.random.choice(methods), depth) if methods else self.place(type, depth)

    def invocation(self, method, depth):
        arguments = [
            modifier + self.place(type, writable=True) if modifier else self.operand(type, depth)
            for modifier, type in method.parameters
        ]
        return f"{method.name}({', '.join(arguments)})"
