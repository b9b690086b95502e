"""Virtual and interface calls, generics and delegates. Each program has interfaces and delegate types of its own, so
that a call has few targets in the whole assembly, and can be made direct."""

from differential.expressions import CLASS, Variable, element_of
from differential.number_types import NUMBERS
from differential.statements import INLINING, Feature, braced


class VirtualCalls(Feature):
    name = "virtual-calls"

    def own_declarations(self):
        type = self.applied_type = self.number_type()
        lines = [
            "interface IStep",
            *braced([f"{type} Apply({type} x);", f"{type} Twice({type} x) => Apply(Apply(x));"]),
            "class Step : IStep",
            *braced([f"public {type} State;", *self.applier("virtual "), "public virtual T Pick<T>(T a, T b) => a;"]),
            "struct ValueStep : IStep",
            *braced([f"public {type} State;", *self.applier("")]),
            "static IStep lastStep = new Step();",
        ]

        self.step_classes = ["Step"]
        for _ in range(self.pick(1, 1, 2, 4)):
            name, base = self.fresh("Step"), self.pick(*self.step_classes)
            members = self.pick(
                self.applier("override "),
                self.applier("new virtual "),
                [f"public override {type} Apply({type} x) => base.Apply(base.Apply(x));"],
                ["public override T Pick<T>(T a, T b) => b;", f"public {type} Twice({type} x) => x;"],
            )
            lines += [f"class {name} : {base}{self.pick('', ', IStep')}", *braced(members)]
            self.step_classes.append(name)
        return lines

    def applier(self, modifier):
        type = self.applied_type
        variables = [Variable("State", type), Variable("x", type, weight=12)]
        return self.number_method(f"public {modifier}{type} Apply({type} x)", type, variables)

    def own_statement(self, depth):
        type, name = self.applied_type, self.fresh("o")
        declared = self.pick("Step", "IStep")
        classes = [*self.step_classes, *["ValueStep"] * (declared == "IStep")]
        objects = [f"({declared})new {self.pick(*classes)}()" for _ in range(self.pick(1, 2, 2, 3))]

        argument = self.operand(type, 1)
        calls = [f"{name}.Apply({argument})", f"((IStep){name}).{self.pick('Apply', 'Twice')}({argument})"]
        calls += [f"({name} as {self.pick(*self.step_classes)})?.Apply({argument}) ?? default({type})"]
        if declared == "Step":
            calls += [f"{name}.Pick({name}.State, {argument})", f"{name}.Pick({name}, new Step()).Apply({argument})"]
        uses = [f"Log({call});" for call in self.random.sample(calls, 2)]
        if self.chance(0.25):
            uses += [f"Log(lastStep.Apply({argument}));", f"lastStep = {name};"]

        if self.chance(0.3):
            return [f"foreach ({declared} {name} in new[] {{ {', '.join(objects)} }})", *braced(uses)]
        return [f"{declared} {name} = {self.pick('{}', '{}', 'Hide({})').format(self.either(objects))};", *uses]


class Generics(Feature):
    name = "generics"

    def own_declarations(self):
        left, right = (self.pick("+", "-", "*") for _ in range(2))
        return [
            f"{self.pick('struct', 'class')} Pair<A, B>",
            *braced(
                [
                    "public A First;",
                    "public B Second;",
                    "public static int Count;",
                    f"{self.pick(*INLINING)}public Pair<B, A> Swapped() => new() {{ First = Second, Second = First }};",
                ]
            ),
            "interface ICounter { int Next(); }",
            "struct ValueCounter : ICounter { int count; public int Next() => ++count; }",
            "class Counter : ICounter { int count; public int Next() => count += 3; }",
            f"{self.pick(*INLINING)}static int Advance<T>({self.pick('', 'in ')}T counter) where T : ICounter",
            "    => counter.Next() * 16 + counter.Next();",
            f"{self.pick(*INLINING)}static T Combine<T>(T a, T b) where T : INumber<T>",
            f"    => a {self.pick('<', '>=', '!=')} b ? a {left} b : b {right} T.One;",
            f"{self.pick(*INLINING)}static T Exchange<T>(ref T place, T value)",
            *braced(["(place, value) = (value, place);", "return value;"]),
            f"{self.pick(*INLINING)}static U Cast<T, U>(T value) => value is U same ? same : default;",
        ]

    def own_statement(self, depth):
        type, other = self.any_type(), self.pick(self.number_type(), "string", "object")
        counter = self.pick("new Counter()", "new ValueCounter()", "(ICounter)new ValueCounter()")
        makers = Generics.own_values(self, type)
        extra = self.pick(f"Log(Advance({counter}));", f"Log(++Pair<{type}, {other}>.Count);")
        return [*(self.log(self.one_of(makers, type, 2), type) for _ in range(2)), extra]

    def own_values(self, type):
        return {self.paired: 0.7, self.exchanged: 0.7, self.opaque: 0.7, self.combined: type in NUMBERS}

    def paired(self, type, depth):
        other = self.pick(self.any_type(), "string")
        return f"new Pair<{type}, {other}> {{ First = {self.operand(type, depth)} }}.Swapped().Second"

    def exchanged(self, type, depth):
        return f"Exchange(ref {self.place(type, writable=True)}, {self.operand(type, depth)})"

    def combined(self, type, depth):
        return f"Combine<{type}>({', '.join(self.operands(type, depth))})"

    def opaque(self, type, depth):
        """The same value, by way of a call, a box or a Nullable."""
        forms = ["Hide({1})", "(({0})(object)({1}))", "Cast<{0}, {0}>({1})", "Cast<object, {0}>({1})"]
        if type != CLASS and not element_of(type):
            forms += ["(({0}?)({1})).Value", "Cast<{0}?, {0}>({1})"]
        return self.pick(*forms).format(type, self.value(type, depth - 1))


class Delegates(Feature):
    name = "delegates"

    def own_declarations(self):
        type = self.mapped_type = self.number_type()
        x, state = Variable("x", type, weight=12), Variable("state", type)
        return [
            f"delegate {type} Map({type} x);",
            *self.number_method(f"static {type} MapStatically({type} x)", type, [x]),
            f"{self.pick('class', 'struct')} Mapper",
            *braced([f"{type} state;", *self.number_method(f"public {type} Map({type} x)", type, [state, x])]),
        ]

    def own_statement(self, depth):
        type, name = self.mapped_type, self.fresh("d")
        lines = [f"Map {name} = {self.either([self.delegate() for _ in range(self.pick(1, 2))])};"]
        if self.chance(0.3):
            lines += [f"{name} += {self.delegate()};"]
        if self.chance(0.3):
            lines += [f"{name} = Hide({name});"]

        # The statement between the calls may change what a closure captured.
        first, second = (f"Log({name}({self.operand(type, 1)}));" for _ in range(2))
        return [*lines, first, *self.block(0, 1), second]

    def own_values(self, type):
        return {self.closure: 0.4}

    def delegate(self):
        if self.chance(0.5):
            return self.pick("(Map)MapStatically", "(Map)new Mapper().Map")
        return f"(Map){self.lambda_of(self.mapped_type, 2)}"

    def lambda_of(self, type, depth):
        parameter = Variable(self.fresh("x"), type)
        with self.changed(scope=[variable for variable in self.scope if variable.capturable] + [parameter]):
            return f"({parameter.name} => {self.value(type, depth - 1)})"

    def closure(self, type, depth):
        return f"((Func<{type}, {type}>){self.lambda_of(type, depth)})({self.operand(type, depth)})"
