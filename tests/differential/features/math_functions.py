"""Math and MathF, on constants, variables and mixtures. dotnet calls the C library for them, so a compiler that folds
or rewrites one must keep its last bit. Functions that show a NaN's sign, and estimates, are left out."""

from differential.expressions import Variable
from differential.number_types import REALS, literal
from differential.statements import Feature, braced

UNARY = "Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Exp Log Log2 Log10 Sqrt Cbrt Round".split()
BINARY = "Pow Pow Pow Pow Pow Atan2 Log IEEERemainder MaxMagnitude MinMagnitude".split()
ROUND_NUMBERS = [2, 2, -1, 0.5, 0.5, -0.5, 0, 1, 3, 4, 10, -2, 0.25, 1.5]  # Those that invite algebra.
SWEEP_LENGTH = 3000


class MathFunctions(Feature):
    name = "math"

    def own_declarations(self):
        self.palette[-1] = self.pick(*REALS)
        return []

    def own_statement(self, depth):
        type = self.pick(*REALS)
        if self.counters or self.chance(0.5):
            return [f"Log({self.function(type, self.pick(1, 1, 2))});" for _ in range(self.random.randint(2, 6))]

        # A rewritten function may be wrong for only one argument in a thousand.
        i, x = self.fresh("i"), Variable(self.fresh("x"), type, writable=False)
        body = [f"{type} {x.name} = {i} / {self.random.uniform(3, 900):.1f}{type[0]} - {self.pick(0, 0, 1)};"]
        with self.changed(scope=[x], may_call=False, in_kernel=True):
            body += [f"Log({self.function(type, self.pick(1, 1, 2), x.name)});" for _ in range(self.pick(2, 3))]
        return [f"for (int {i} = 0; {i} < {SWEEP_LENGTH}; {i}++)", *braced(body)]

    def own_values(self, type):
        return {self.function: 5} if type in REALS else {}

    def function(self, type, depth, variable=None):
        """A call. If a variable is given, the result depends on it."""
        name, count = self.pick((self.pick(*UNARY), 1), (self.pick(*BINARY), 2))
        if self.chance(0.05):
            name, count = "FusedMultiplyAdd", 3

        arguments = [self.real_argument(type, depth, count > 1) for _ in range(count)]
        if variable:
            inner = self.function(type, depth - 1, variable) if depth > 1 else variable
            arguments[self.pick(0, 0, count - 1)] = inner
        return f"{'MathF' if type == 'float' else 'Math'}.{name}({', '.join(arguments)})"

    def real_argument(self, type, depth, prefers_round):
        if depth > 1 and self.chance(0.5):
            return self.function(type, depth - 1)
        if self.chance(0.25):
            return self.value(type, depth - 1)
        if self.chance(0.1):
            return literal(self.random, type)
        if self.chance(0.7 if prefers_round else 0.1):
            return f"{self.pick(*ROUND_NUMBERS)}{type[0]}"
        return f"{self.random.uniform(-0.3, 1) * self.pick(1, 1, 10):.3f}{type[0]}"
