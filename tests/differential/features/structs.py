"""Structs of odd shapes, and a class that holds one. Once declared, they are types like any other: they are copied,
passed, returned, boxed and kept in arrays."""

from differential.expressions import CLASS, Variable
from differential.number_types import INTEGERS, REALS, WIDTHS
from differential.statements import INLINING, Feature, braced

SIZES = {type: width // 8 for type, width in WIDTHS.items()} | {"bool": 1, "float": 4, "double": 8}
WORD = 8
LAYOUTS = ["Sequential", "Auto", "Explicit", "Explicit", *(f"Sequential, Pack = {pack}" for pack in (1, 1, 2, 4))]


class Structs(Feature):
    name = "structs"

    def own_declarations(self):
        self.size_bounds = dict(SIZES)  # In bytes. A type that is not here is a reference.
        lines = ["interface IMixer { int Mix(int x); }", *self.struct("Inner", [])]
        if self.chance(0.5):
            lines += self.holder_class()
        if self.chance(0.7):
            lines += self.struct("Outer", [*self.fields, "bool", *self.array_types[:1]])

        self.array_types.append(self.pick(*(type for type in self.fields if type != CLASS)) + "[]")
        return lines

    def own_statement(self, depth):
        """Passes a struct by value, after enough numbers that it may not fit in the registers that are left."""
        type = self.pick(*self.fields)
        others = [self.number_type() for _ in range(self.pick(0, 0, 1, 4, 7))]
        parameters = [Variable(self.fresh("p"), of) for of in [*others, type]]
        arguments = ", ".join(self.operand(parameter.type, 1) for parameter in parameters)
        name, target = self.fresh("Pass"), self.place(type, writable=True)

        changed = parameters[-1].name
        field, of = self.pick(*self.fields[type].items())
        with self.changed(scope=[*self.statics_in_scope(), *parameters], may_call=False, counters=[]):
            body = [f"{changed}.{field} = {self.value(of, 1)};", f"return {changed};"]
        header = f"static {type} {name}({', '.join(f'{p.type} {p.name}' for p in parameters)})"
        call = [f"{target} = {name}({arguments});", self.log(target, type)]
        return [self.pick(*INLINING[:2]) + header, *braced(body), *call]

    def own_values(self, type):
        return {self.mixed: 1.5} if type == "int" else {}

    def mixed(self, type, depth):
        receiver = self.pick("({})", "((IMixer)({}))").format(self.value(self.pick(*self.fields), depth - 1))
        return f"{receiver}.Mix({self.operand(type, depth)})"

    def statics_in_scope(self):
        return [variable for variable in self.scope if variable.name[0].isupper()]

    def choose_fields(self, type, others):
        types = [*(self.number_type() for _ in range(self.random.randint(1, 3))), *others]
        self.random.shuffle(types)
        self.fields[type] = {self.fresh("f"): of for of in types}
        return self.fields[type].items()

    def struct(self, type, candidates):
        fields = self.choose_fields(type, self.random.sample(candidates, min(len(candidates), self.pick(1, 2))))
        layout = self.pick(*LAYOUTS)
        offsets, end = self.explicit_offsets(self.fields[type].values())
        members = [
            f"{f'[FieldOffset({offset})] ' if layout == 'Explicit' else ''}public {of} {name};"
            for offset, (name, of) in zip(offsets, fields, strict=True)
        ]

        if layout != "Auto" and all(of in SIZES for _, of in fields) and self.chance(0.25):
            end += self.random.randrange(12)
            if any(of in REALS for _, of in fields):
                end += -end % 4  # dotnet 10 itself loses the value when it passes a float in a struct of five bytes.
            layout += f", Size = {end}"
        self.size_bounds[type] = end + WORD * len(fields)
        header = f"[StructLayout(LayoutKind.{layout})] struct {type} : IShape, IMixer"
        return [header, *braced([*members, *self.mixer(type, ""), *self.dumper(type)])]

    def explicit_offsets(self, types):
        """Offsets with gaps and overlaps, and their end. Only integers overlap, so a NaN's bits are never seen."""
        offsets, end, integers_start = [], 0, 0
        for type in types:
            offset = end + self.pick(0, 0, 1, 4, 8)
            if type in INTEGERS and self.chance(0.4):
                offset = self.random.randint(integers_start, end)
            elif type not in SIZES or self.chance(0.7):
                offset += -offset % SIZES.get(type, WORD)
            offsets.append(offset)
            end = max(end, offset + self.size_bounds.get(type, WORD))
            if type not in INTEGERS:
                integers_start = end
        return offsets, end

    def holder_class(self):
        fields = self.choose_fields(CLASS, ["Inner", *self.array_types[:1]])
        members = [f"public {of} {name} = {self.initial(of)};" for name, of in fields]
        return [
            f"class {CLASS} : IShape, IMixer",
            *braced([*members, *self.mixer(CLASS, "virtual "), *self.dumper(CLASS)]),
            f"sealed class Derived : {CLASS}",
            *braced(self.mixer(CLASS, "override ")),
        ]

    def mixer(self, type, modifier):
        own = [Variable(f"this.{name}", of) for name, of in self.fields[type].items() if of in SIZES and of != "bool"]
        return self.number_method(f"public {modifier}int Mix(int x)", "int", [*own, Variable("x", "int")])

    def dumper(self, type):
        return ["public void Dump()", *braced(self.log(name, of) for name, of in self.fields[type].items())]
