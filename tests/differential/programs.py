"""Random C# programs. A seed decides one, which is a class that has types, static fields and methods of its own.

Each has only a few of the features (swarm testing). That keeps it quick to compile, and keeps one feature from always
hiding the faults of another, as a call does those of a loop that would be vectorised."""

import re
from pathlib import Path
from random import Random

from differential.expressions import Method, Variable
from differential.features.allocations import Allocations
from differential.features.calls import Delegates, Generics, VirtualCalls
from differential.features.exceptions import Exceptions
from differential.features.loops import Loops
from differential.features.math_functions import MathFunctions
from differential.features.pointers import Pointers
from differential.features.static_constructors import StaticConstructors
from differential.features.structs import Structs
from differential.number_types import NUMBERS
from differential.statements import INLINING, Statements, braced

# A feature may use what an earlier one declares.
FEATURES = [
    *[MathFunctions, Loops, Exceptions, Structs, Allocations, Pointers, StaticConstructors],
    *[VirtualCalls, Generics, Delegates],
]
PRELUDE = """using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Harness;
""".splitlines()


class Program(Statements):
    def statics(self):
        types = dict.fromkeys([*NUMBERS, "bool", *self.fields, *self.array_types])
        statics = [Variable(self.fresh("S"), type, weight=1) for type in types]
        return statics + [Variable(self.fresh("R"), self.any_type(), writable=False, weight=1) for _ in range(3)]

    def method_body(self, result, features):
        first = len(self.scope)
        types = [self.any_type(), *self.random.sample(self.array_types, min(1, len(self.array_types)))]
        lines = [f"{type} {self.declare(type)} = {self.initial(type)};" for type in types]

        # None stands for a statement of any kind.
        subjects = [*features, *(feature for feature in features if self.chance(0.5)), None]
        for feature in self.random.sample(subjects, len(subjects)):
            lines += feature.own_statement(self, self.pick(1, 1, 2)) if feature else self.statement(self.pick(0, 0, 1))

        lines += [self.log(variable.name, variable.type) for variable in self.scope[first:]]
        return [*lines, f"return {self.value(result, 1)};"]

    def method(self, features):
        count = self.pick(1, 2, 2, 3, 3, 4, 9)  # The last is more than the registers hold.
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
                body = self.method_body(method.result, features)
        self.methods.append(method)
        return [f"{self.random.choice(INLINING)}static {method.result} {method.name}({parameters})", *braced(body)]

    def members(self):
        lines = [line for feature in self.features for line in feature.own_declarations(self)]
        statics = self.statics()
        self.scope += statics

        if self.chance(0.25):
            lines += self.method([])
        lines += self.method(self.features)
        calls = [self.log(self.invocation(method, 1), method.result) for method in self.methods]
        lines += ["public static void Round()", *braced(calls)]

        words = set(re.findall(r"\w+", "\n".join(lines)))
        self.scope = [variable for variable in self.scope if variable not in statics or variable.name in words]
        logs = [self.log(variable.name, variable.type) for variable in self.scope if variable.name[0] != "R"]
        fields = [
            f"static {'' if field.writable else 'readonly '}{field.type} {field.name} = {self.initial(field.type)};"
            for field in statics
            if field.name in words
        ]
        return [*fields, *lines, "public static void Finish()", *braced(logs)]


def generator_of(seed):
    random = Random(seed)
    chosen = random.sample(FEATURES, random.choice([1, 2, 2, 3]))
    features = [feature for feature in FEATURES if feature in chosen]
    return type("Generator", (Program, *features), {})(random, features)


def features_of(seed):
    return [feature.name for feature in generator_of(seed).features]


def source_of(seeds):
    """One file that runs the programs in turn, and prints for each its seed and its result."""
    lines = list(PRELUDE)
    for seed in seeds:
        # Lines have the numbers that they would have in a file with no other program.
        lines += ["", f"#line {len(PRELUDE) + 3}", f"static unsafe class P{seed} // {', '.join(features_of(seed))}"]
        lines += braced(generator_of(seed).members())

    runs = [f"Run(arguments, {seed}, &P{seed}.Round, &P{seed}.Finish);" for seed in seeds]
    lines += ["", "static unsafe class Entry", *braced(["static void Main(string[] arguments)", *braced(runs)])]
    return "\n".join([*lines, "", Path(__file__).with_name("Harness.cs").read_text()])
