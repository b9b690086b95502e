"""Handlers, filters and jumps out of them."""

from differential.statements import Feature

EXCEPTIONS = ["Thrown", "ArithmeticException", "OverflowException", "IndexOutOfRangeException", "Exception"]


class Exceptions(Feature):
    name = "exceptions"

    def own_statement(self, depth):
        lines = ["try", *self.block(depth, first=self.jump(depth) if self.chance(0.5) else [])]
        has_catch = self.chance(0.8)
        if has_catch:
            name = self.fresh("e")
            condition = f" when ({self.value('bool', 2)})" if self.chance(0.4) else ""
            lines += [f"catch ({self.random.choice(EXCEPTIONS)} {name}){condition}"]
            lines += self.block(depth, 1, [f"Log({name});"], jumps=[*self.jumps, "throw;"], in_handler=True)
        if not has_catch or self.chance(0.3):
            lines += ["finally", *self.block(depth, 1, jumps=[], in_handler=True)]
        return lines
