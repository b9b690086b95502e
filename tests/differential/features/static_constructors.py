"""Types whose static constructors read and write each other's fields, perhaps in a cycle. The constructors are
explicit, so each must run exactly at the first use of its type."""

from dataclasses import replace

from differential.expressions import Variable
from differential.number_types import literal
from differential.statements import Feature, braced


class StaticConstructors(Feature):
    name = "static-constructors"

    def own_declarations(self):
        # The first type has no constructor, so using it starts nothing.
        plain, *constructed = owners = [self.fresh("C") for _ in range(self.pick(2, 3, 3, 4))]
        is_generic = {owner: self.chance(0.15) for owner in owners}
        own_fields = {
            owner: [
                Variable(self.fresh("f"), self.number_type(), writable=owner == plain or self.chance(0.3))
                for _ in range(self.pick(1, 2) if owner == plain else self.pick(2, 2, 3))
            ]
            for owner in owners
        }
        self.type_names = {
            owner: owner + (self.pick("<int>", "<string>") if is_generic[owner] else "") for owner in owners
        }
        qualified = {
            owner: [replace(field, name=f"{self.type_names[owner]}.{field.name}", weight=2) for field in fields]
            for owner, fields in own_fields.items()
        }
        self.plain_fields = qualified[plain]
        self.constructed_fields = [field for owner in constructed for field in qualified[owner]]

        lines, links = [], self.pick(0, 0.5, 1)  # How likely a constructor is to use another constructed type.
        for owner, fields in own_fields.items():
            members = [f"public static {'' if f.writable else 'readonly '}{f.type} {f.name};" for f in fields]
            members += ["public static void Touch() { }"]
            if owner in constructed:
                known = [other for other in constructed if other != owner and self.chance(links)]
                others = [field for other in [plain, *known] for field in qualified[other]]
                members += [f"static {owner}()", *braced(self.constructor_body(fields, others))]
            lines += [f"{self.pick('class', 'class', 'struct')} {owner}{'<T>' * is_generic[owner]}", *braced(members)]

        self.scope += [*self.plain_fields, *self.constructed_fields]
        return lines

    def constructor_body(self, fields, others):
        with self.changed(scope=others):
            lines = [
                f"{field.name} = "
                f"{self.pick(literal(self.random, field.type), self.value(field.type, self.pick(0, 0, 1)))};"
                for field in fields
            ]

        # Half have no effect but on their own fields, which tempts a compiler to run them at another time.
        with self.changed(scope=[*fields, *others]):
            for _ in range(self.pick(0, 0, 1, 2)):
                effect = self.exercise(self.scope, 0, 1, nests=False)
                if self.chance(0.1):
                    effect = [f"if ({self.value('bool', 1)}) throw new Thrown();"]
                lines.insert(self.random.randint(0, len(lines)), *effect)
        return lines

    def own_statement(self, depth):
        lines = []
        for _ in range(self.pick(1, 2, 3)):
            use = self.exercise(self.constructed_fields, depth, 1)
            if self.chance(0.15):
                type = self.pick(*self.type_names.values())
                use = [self.pick(f"{type}.Touch();", f"RuntimeHelpers.RunClassConstructor(typeof({type}).TypeHandle);")]

            # A use that is never reached must not start the constructor.
            if self.chance(0.25):
                i = self.fresh("i")
                loop = f"for (int {i} = Hide({self.pick(0, 0, 3)}); {i} > 0; {i}--)"
                use = [self.pick(loop, f"if ({self.value('bool', 1)})"), *braced(use)]

            # What constructors read keeps changing, so one that runs early or late computes something else.
            lines += [*use, *(f"{field.name}++;" for field in self.plain_fields)]
        return lines
