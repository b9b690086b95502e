"""Random C# programs. A seed decides one, which is a class that has types, static fields and methods of its own."""

from pathlib import Path
from random import Random

from differential.expressions import CLASS, Method, Variable
from differential.number_types import NUMBERS
from differential.statements import Statements, braced

PRELUDE = """using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Harness;
"""
LAYOUTS = ["", "", "[StructLayout(LayoutKind.Sequential, Pack = 1)] ", "[StructLayout(LayoutKind.Auto)] "]
INLINING = ["", "[MethodImpl(MethodImplOptions.NoInlining)] ", "[MethodImpl(MethodImplOptions.AggressiveInlining)] "]
METHOD_COUNT = 3


class Program(Statements):
    def choose_fields(self):
        def numbers(most):
            return [self.number_type() for _ in range(self.random.randint(1, most))]

        for name, types in [
            ("Inner", numbers(4)),
            (CLASS, [*numbers(2), "Inner", self.random.choice(self.array_types)]),
            ("Outer", [*numbers(3), *self.random.sample(["Inner", CLASS, "bool"], self.random.randint(0, 2))]),
        ]:
            self.random.shuffle(types)
            self.fields[name] = {self.fresh("f"): type for type in types}
        self.array_types.append("Inner[]")

    def statics(self):
        types = dict.fromkeys([*NUMBERS, "bool", *self.fields, *self.array_types])
        self.scope = [Variable(self.fresh("S"), type) for type in types]
        self.scope += [Variable(self.fresh("R"), self.any_type(), writable=False) for _ in range(3)]
        return [
            f"static {'' if field.writable else 'readonly '}{field.type} {field.name} = {self.initial(field.type)};"
            for field in self.scope
        ]

    def type_definition(self, type):
        fields, is_class = self.fields[type].items(), type == CLASS
        members = [f"public {of} {name}{f' = {self.initial(of)}' if is_class else ''};" for name, of in fields]
        members += [f"public {'virtual ' if is_class else ''}int Mix(int x)", *self.mixer(type)]
        members += ["public void Dump()", *braced(self.log(name, of) for name, of in fields)]
        if not is_class:
            return [f"{self.random.choice(LAYOUTS)}struct {type} : IShape", *braced(members)]
        override = braced(["public override int Mix(int x)", *self.mixer(type)])
        return [f"class {type} : IShape", *braced(members), f"sealed class Derived : {type}", *override]

    def method_body(self, result):
        first = len(self.scope)
        types = [self.any_type(), self.number_type(), self.random.choice(self.array_types)]
        lines = [f"{type} {self.declare(type)} = {self.initial(type)};" for type in types]
        for _ in range(self.random.randint(2, 4)):
            if self.chance(0.4):
                lines += self.statement(2)
            else:
                lines += self.surviving(line.removeprefix("    ") for line in self.block(3, 1)[1:-1])
        lines += [self.log(variable.name, variable.type) for variable in self.scope[first:]]
        return [*lines, f"return {self.value(result, 2)};"]

    def method(self):
        count = self.pick(1, 2, 3, 4, 9)  # The last is more than the registers hold.
        method = Method(
            self.fresh("M"),
            self.any_type(),
            [(self.pick("", "", "", "ref ", "in "), self.any_type()) for _ in range(count)],
        )
        variables = [Variable(self.fresh("p"), type, way != "in ", not way) for way, type in method.parameters]
        parameters = ", ".join(
            f"{way}{p.type} {p.name}" for (way, _), p in zip(method.parameters, variables, strict=True)
        )
        with self.changed(scope=[*self.scope, *variables], may_call=True):
            with self.changed(jumps=[f"return {self.value(method.result, 0)};"]):
                body = self.method_body(method.result)
        self.methods.append(method)
        return [f"{self.random.choice(INLINING)}static {method.result} {method.name}({parameters})", *braced(body)]

    def entry(self):
        lines = []
        for method in self.methods:
            lines += self.surviving([self.log(self.invocation(method, 1), method.result)])
        lines = ["for (int round = 0; round < 3; round++)", *braced(lines)]
        return ["public static void Run()", *braced([*lines, *(self.log(s.name, s.type) for s in self.scope)])]

    def members(self):
        self.choose_fields()
        lines = self.statics()
        for type in self.fields:
            lines += self.type_definition(type)
        for _ in range(METHOD_COUNT):
            lines += self.method()
        return lines + self.entry()


def source_of(seeds):
    """One file that runs the programs in turn, and prints for each its seed and its result."""
    lines = [PRELUDE, *(f"Run(args, {seed}, P{seed}.Run);" for seed in seeds)]
    for seed in seeds:
        lines += ["", f"static class P{seed}", *braced(Program(Random(seed)).members())]
    return "\n".join([*lines, "", Path(__file__).with_name("Harness.cs").read_text()])
