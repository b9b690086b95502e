"""What the optimiser makes of objects, calls and statics, and profile-guided builds."""

import re
import unittest

from support import DOTNET, MONOCC, ROOT, Scratch, compile_csharp, run, succeed

OBJECTS = """using System; using System.Runtime.CompilerServices;
interface IOne { int Get(); } class One : IOne { public int Get() => 111; }
abstract class Shape { public abstract int Sides(); }
class Square : Shape { public override int Sides() => 444; } class Star : Shape { public override int Sides() => 555; }
delegate int Step(int x);
static class Limits { public static readonly int Size = 4, Mask = (1 << Size) - 1; }
static class Tables { public static readonly int[] Bytes = new int[256];
  public static int Uses = Environment.TickCount; }
static class P {
  const MethodImplOptions Apart = MethodImplOptions.NoInlining;
  [MethodImpl(Apart)] static int Single(IOne one) => one.Get();
  [MethodImpl(Apart)] static int Either(Shape shape) => shape.Sides();
  [MethodImpl(Apart)] static int Apply(Step step) => step(1);
  [MethodImpl(Apart)] static int Local(int i) { var a = new int[8]; a[i & 7] = i; return a[i >> 3 & 7]; }
  [MethodImpl(Apart)] static int Ends(params int[] a) => a[0] + a[^1];
  [MethodImpl(Apart)] static int Unbox(object box) => box is int x ? Ends(x, 1) : 0;
  [MethodImpl(Apart)] static int Lends(int i) => Ends(i, 2, 3) + Unbox(i);
  [MethodImpl(Apart)] static int Twice(Func<int, int> step) => step(step(1));
  [MethodImpl(Apart)] static int Captures(int i) => Twice(x => x + i);
  [MethodImpl(Apart)] static object Escaping() => new Star();
  [MethodImpl(Apart)] static int Masked(int x) => x & Limits.Mask;
  [MethodImpl(Apart)] static int Lookup(byte x) { int first = Tables.Bytes[x]; Escaping(); return first + Tables.Uses; }
  static int Main(string[] args) => Single(new One()) + Either(new Square()) + Either((Shape)Escaping()) +
    Apply(x => x + 776) + Local(args.Length) + Lends(1) + Captures(1) + Masked(1) + Lookup(1);
}"""
LOOPS = """static class P {
  static void Clear(long[] a) { for (int i = 0; i < a.Length; i++) a[i] = 0; }
  static double Harmonic(double[] a) { double sum = 0; foreach (double x in a) sum += 1 / x; return sum; }
  static void Main() { }
}"""
OPERATIONS = """using System.Runtime.CompilerServices;
interface IOp { int Run(int x); }
class A : IOp { public int Run(int x) => x + 111; } class B : IOp { public int Run(int x) => x + 222; }
class C : IOp { public int Run(int x) => x + 333; } class D : IOp { public int Run(int x) => x + 444; }
static class P {
  [MethodImpl(MethodImplOptions.NoInlining)] static int Call(IOp op, int x) => op.Run(x);
  static int Main() {
    IOp[] ops = [new A(), new B(), new C(), new D()];
    int x = 0;
    for (int i = 0; i < 1000; i++) x = Call(ops[i < 4 ? i : 2], x) /*edit*/;
    return x % 100;
  }
}"""
INSTANTIATIONS = (
    """using System; using System.Runtime.CompilerServices;
static class Box<T> {
  static int count;
  [MethodImpl(MethodImplOptions.NoInlining)] public static string Use(object value) {
    try { return typeof(T).Name + ++count + (T)value; }
    catch (InvalidCastException) when (count > 1) { return "not " + typeof(T).Name; }
  }
}
static class P {
  static void Try<T>(T own) => Console.WriteLine(Box<T>.Use(own) + " " + Box<T>.Use("text"));
  static void Main() { CALLS }
}
""".replace("CALLS", " ".join(f"Try(new C{i}());" for i in range(20)))
    + " ".join(f"class C{i};" for i in range(20))
)
STATUS = (111 + 222 + 444 + 997 * 333) % 100
# Every value is applied an even number of times, so the status is that same one.
CALL_SITES = (
    "using System; using System.Runtime.CompilerServices; interface IOp { int Run(int x); }"
    "abstract class Op { public abstract int Own(int x); }"
    + "".join(
        f"class {name} : Op, IOp {{ public int Run(int x) => x ^ {n}; public override int Own(int x) => x ^ {n}; }}"
        for name, n in zip("ABCD", (111, 222, 333, 444), strict=True)
    )
    + f"""static class P {{
  [MethodImpl(MethodImplOptions.NoInlining)] static int First(IOp op, int x) => op.Run(x);
  [MethodImpl(MethodImplOptions.NoInlining)] static int Second(IOp op, int x) => op.Run(x);
  [MethodImpl(MethodImplOptions.NoInlining)] static int Virtual(Op op, int x) => op.Own(x);
  [MethodImpl(MethodImplOptions.NoInlining)] static int Delegate(Func<int, int> f, int x) => f(x);
  [MethodImpl(MethodImplOptions.NoInlining)] static bool Cast(object item) => item is IOp;
  static int Main() {{
    Op[] ops = [new A(), new B(), new C(), new D()];
    Func<int, int>[] functions = [x => x ^ 111, x => x ^ 222, x => x ^ 333, x => x ^ 444];
    int x = {STATUS};
    for (int i = 0; i < 2000; i++) {{
      int Choose(int usual) => i < 8 ? i % 4 : usual;
      x = Second((IOp)ops[Choose(1 + i % 2)], First((IOp)ops[Choose(0)], x));
      x = Delegate(functions[Choose(1)], Virtual(ops[Choose(3)], x));
      x ^= Cast(ops[Choose(3)]) ? 0 : 1 << i % 7;
    }}
    return x;
  }}
}}"""
)

TREE = """using System; using System.Runtime.CompilerServices;
interface INode { int Sum(); int Depth(); }
class One : INode { public int Sum() => 111; public int Depth() => 333; }
class Two : INode { public int Sum() => 222; public int Depth() => 444; }
class Pair(INode a, INode b) : INode { public int Sum() => a.Sum() + b.Sum(); public int Depth() => a.Depth() + 1; }
class Less(INode a, INode b) : INode { public int Sum() => a.Sum() - b.Sum(); public int Depth() => b.Depth() + 2; }
static class P {
  [MethodImpl(MethodImplOptions.NoInlining)] static int Tree(INode node) => node.Sum();
  [MethodImpl(MethodImplOptions.NoInlining)] static int Chain(INode node) => node.Depth();
  static void Main() {
    foreach (INode node in (INode[])[new One(), new Two(), new Pair(new Less(new Two(), new One()), new Two())])
      Console.WriteLine($"{Tree(node)} {Chain(node)} {Tree(new Less(node, node))} {Chain(new Less(node, node))}");
  }
}"""


def bodies(dll, *options):
    text = succeed(MONOCC, "build", dll, "--emit", "llvm", "-o", "-", *options)
    return dict(re.findall(r'^define [^@]*@"P:(\w+)[^\n]*\n(.*?)^}', text, re.M | re.S))


def longest_chain_of_vector_sums(code):
    chain = {}
    for result, left, right in re.findall(r"(%\S+) = f(?:add|sub) <\d+ x float> (%[^,]+), (%[^,\s]+)", code):
        chain[result] = 1 + max(chain.get(left, 0), chain.get(right, 0))
    return max(chain.values(), default=0)


# Only a handler reaches the framework's generics here, so they are not optimised.
COLD_INSTANTIATIONS = """
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;

try { throw new InvalidOperationException(); }
catch (InvalidOperationException)
{
    Show(new Lazy<A>(() => new A()).Value, new Lazy<B>(() => new B()).Value, new Lazy<IList>(() => new int[1]).Value);
    List<A> first = [new A()];
    List<B> second = [new B(), new B()];
    Show(first.ToArray(), second.ToArray(), first.GetEnumerator(), second.GetEnumerator());
    Show(Array.Empty<A>(), Array.Empty<B>());
    Show(EqualityComparer<A>.Default, EqualityComparer<B>.Default, Comparer<A>.Default, Comparer<B>.Default);
    Console.WriteLine($"{((Action)first.Clear).Method.DeclaringType} {((Action)second.Clear).Method.DeclaringType}");
    foreach (IList list in (IList[])[first, second])
        try { Console.WriteLine(list.Add(new A())); }
        catch (ArgumentException wrong) { Console.WriteLine(wrong.Message); }
    try { second.ForEach(_ => throw new FormatException()); }
    catch (FormatException thrown) { Console.WriteLine(new StackTrace(thrown).GetFrame(1).GetMethod().Name); }

    // Long enough for an open executable to leave the loop for optimised code.
    Console.WriteLine(new List<A>(new A[300_000]).FindIndex(a => a != null));
    Console.WriteLine(new List<B>([.. new B[300_000], new B()]).FindIndex(b => b != null));
}

static void Show(params object[] values) =>
    Console.WriteLine(string.Join(" ", Array.ConvertAll(values, v => v.GetType())));

class A;
class B;
"""


class CompileTime(Scratch):
    def test_instantiations_over_classes_are_compiled_once_and_stay_apart(self):
        dll = self.assembly(INSTANTIATIONS)
        expected = succeed(DOTNET, dll)
        self.assertEqual(self.build_and_run(dll).stdout.decode(), expected)
        self.assertEqual(succeed(MONOCC, "run", dll), expected)

        product, cache = self.folder / "boxes.o", self.folder / "cache"
        selected = ["--emit", "obj", "--method", "Box*:Use", "-o", product]
        succeed(MONOCC, "build", dll, *selected, env={"XDG_CACHE_HOME": str(cache)})
        self.assertEqual(len(re.findall(r"(?m) T Box`1<C\d+>:Use \(object\)$", succeed("nm", product))), 20)
        self.assertEqual(len(list(cache.rglob("llvmcache-*"))), 1)

    def test_cold_instantiations_share_code_and_keep_their_own_types(self):
        dll = self.assembly(COLD_INSTANTIATIONS)
        expected = succeed(DOTNET, dll)
        for kind in ("--no-jit", "--jit"):
            with self.subTest(kind):
                report = succeed(MONOCC, "build", dll, kind, "--why", "*List*:FindIndex*", "-o", self.folder / "app")
                self.assertGreaterEqual(report.count("(shares the code of another instantiation)"), 2)
                self.assertEqual(succeed(self.folder / "app"), expected)

    def test_a_huge_method_is_left_as_it_is_lowered(self):
        loops = "".join(f"foreach (int x in list) s = s * {i} + x;" for i in range(1500))
        dll = self.assembly(f"""class P {{ static void Main() {{
            System.Collections.Generic.List<int> list = [1, 2]; int s = 0;
            {loops} System.Console.WriteLine(s); }} }}""")
        self.assertEqual(self.build_and_run(dll).stdout.decode(), succeed(DOTNET, dll))
        self.assertGreater(bodies(dll)["Main"].count("alloca i32"), 1500)

    def test_a_delegate_that_a_static_constructor_makes_is_optimised(self):
        dll = self.assembly("System.Threading.Tasks.Task.Run(() => { }).Wait();")
        succeed(MONOCC, "build", dll, "-o", self.folder / "app")
        code = succeed("llvm-objdump-22", "-d", "-j", "monocc_code", self.folder / "app")
        dispatch = re.search(r"(?s)<System.Threading.ThreadPoolWorkQueue:Dispatch>:\n(.*?)\n\n", code)[1]
        self.assertNotIn("ThreadPoolWorkQueue:GetOrCreateThreadLocals", dispatch)

    def test_a_large_program_has_its_likeliest_library_code_optimised(self):
        dll = self.assembly("""using System; using System.Text.RegularExpressions; using System.Xml.Linq;
            long[] numbers = new long[args.Length];
            Array.Sort(numbers);
            Console.WriteLine(args is [] ? null : Regex.Match(XElement.Load(args[0]).ToString(), args[1]));""")
        listing = [MONOCC, "build", dll, "--no-jit", "--emit", "llvm", "-o", "-", "--method"]
        self.assertNotIn("optsize", succeed(*listing, "*GenericArraySortHelper`1<long>:PickPivotAndPartition*"))
        self.assertIn("optsize", succeed(*listing, "*Http2Connection:ProcessGoAwayFrame*"))

    def test_the_frameworks_branches_have_their_usual_weights(self):
        dll = self.assembly("System.Console.WriteLine(int.Parse(args[0]));")
        parser = "System.Number:TryParseBinaryIntegerStyle*"
        code = succeed(MONOCC, "build", dll, "--emit", "mono", "--method", parser, "-o", "-")
        weights = re.findall(r'"branch_weights", i32 (\d+), i32 (\d+)}', code)
        measured = [pair for pair in weights if min(map(int, pair)) > 2]
        self.assertGreater(len(measured), 3, "run scripts/profile-framework")


class Objects(Scratch):
    def test_code(self):
        code = bodies(self.assembly(OBJECTS))
        indirect = r"call [^@\n]*%\w+\("
        with self.subTest("a call with few targets is direct, and inlined"):
            self.assertIn("ret i32 111", code["Single"])
            self.assertRegex(code["Either"], "(?s)444.*555|555.*444")
            self.assertNotRegex(code["Single"] + code["Either"], indirect)
        with self.subTest("a delegate's target is guessed, but never trusted"):
            self.assertIn("777", code["Apply"])
            self.assertRegex(code["Apply"], indirect)
        with self.subTest("only what escapes is in the heap"):
            self.assertNotIn("monocc_new", code["Local"])
            self.assertNotRegex(code["Lends"], "monocc_new|monocc_current_thread")
            self.assertNotRegex(code["Captures"], "monocc_new|monocc_current_thread")
            self.assertIn("monocc_current_thread", code["Escaping"])
        with self.subTest("readonly statics are constants"):
            self.assertRegex(code["Masked"], r"^\w+:\n +%\w+ = and i32 %arg_x, 15\n +ret")
            self.assertNotIn("Faults:", code["Lookup"])
        with self.subTest("a class is checked once"):
            self.assertEqual(code["Lookup"].count("ClassInit:Run"), 1)

    def test_a_method_with_a_finally_is_inlined(self):
        source = ROOT / "tests" / "programs" / "semantics" / "inlined_cleanups.cs"
        listing = [MONOCC, "build", compile_csharp(source, self.folder / "cleanups.dll"), "--emit", "llvm", "-o", "-"]
        for method in ("InTry", "InFilter", "InLoop", "WithLock", "Unguarded"):
            code = succeed(*listing, "--method", f"Program:{method}")
            self.assertIn("Program:Step", code)
            self.assertNotRegex(code, r'(call|invoke) .*@"Program:(Guarded|Nested|Locked)', method)

    def test_a_receiver_is_followed_through_an_array(self):
        others = "object[] others = [new A(), new D()]; System.GC.KeepAlive(others); IOp[] ops = [new B(), new C()];"
        source = re.sub(r"IOp\[\] ops = .*", others, OPERATIONS).replace("i < 4 ? i : 2", "i & 1")
        self.assertEqual(set(re.findall(r'@"type (\w+)"', bodies(self.assembly(source))["Call"])), {"B", "C"})

    def test_a_walk_of_a_tree_tests_for_its_leaves(self):
        dll = self.assembly(TREE)
        code = bodies(dll)
        self.assertEqual(set(re.findall(r'@"type (\w+)"', code["Tree"])), {"One", "Two"})
        self.assertNotIn('@"type ', code["Chain"])
        self.assertEqual(self.build_and_run(dll).stdout.decode(), succeed(DOTNET, dll))


class Loops(Scratch):
    def test_code(self):
        listing = [MONOCC, "build", self.assembly(LOOPS), "--cpu=x86-64-v3", "--emit", "asm", "-o", "-", "--method"]
        with self.subTest("a loop that clears memory calls the C library"):
            self.assertIn("memset", succeed(*listing, "P:Clear"))
        with self.subTest("the terms of a sum are computed together, and added in order"):
            code = succeed(*listing, "P:Harmonic")
            self.assertIn("vdivpd", code)
            self.assertNotIn("vaddpd", code)

    def test_common_loops_keep_their_vectors_whole(self):
        dll = self.assembly("""using System.Collections.Generic; static class P {
            static void Jagged(int[][] a, int[] x) {
                for (int i = 0; i < a.Length; i++) for (int j = 0; j < x.Length; j++) a[i][j] += x[j]; }
            static void Lists(List<int> from, List<float> to) { for (int i = 0; i < from.Count; i++) to[i] = from[i]; }
            static int Each(List<int> list) { int sum = 0; foreach (int item in list) sum += item; return sum; }
            static void Main() { } }""")
        for method in ("Jagged", "Lists", "Each"):
            code = bodies(dll, "--cpu=x86-64-v3", "--method", f"P:{method}")[method]
            self.assertIn("load <8 x i32>", code, method)

    def test_the_sums_of_a_nest_are_made_side_by_side(self):
        source = ROOT / "tests" / "programs" / "semantics" / "nested_sums.cs"
        listing = [MONOCC, "build", compile_csharp(source, self.folder / "sums.dll"), "--emit", "llvm", "-o", "-"]
        for method in ("Jagged", "Filter", "Product", "BackwardsAfterStore", "Chain"):
            code = succeed(*listing, "--method", f"Program:{method}")
            self.assertRegex(code, r"phi <[24] x float>|(phi float.*\n.*){4}", method)

    def test_several_updates_of_a_row_share_its_load_and_store(self):
        source = ROOT / "tests" / "programs" / "semantics" / "nested_updates.cs"
        listing = [MONOCC, "build", compile_csharp(source, self.folder / "updates.dll"), "--emit", "llvm", "-o", "-"]
        for method in ("Combine", "Convolve", "Product", "DecayUntil"):
            code = succeed(*listing, "--method", f"Program:{method}")
            self.assertGreaterEqual(longest_chain_of_vector_sums(code), 4, method)

    def test_the_test_at_the_top_of_a_loop_is_made_for_many_rounds(self):
        source = ROOT / "tests" / "programs" / "semantics" / "filtered_loops.cs"
        report = succeed(MONOCC, "explain", compile_csharp(source, self.folder / "filters.dll"))
        loops = dict(re.findall(r"^Loops:(\w+) .*\n((?:  .*\n)+)", report, re.M))
        self.assertEqual(len(loops), 11)
        for method, verdicts in loops.items():
            self.assertIn("its test is vectorised", verdicts, method)


class Arithmetic(Scratch):
    def test_a_square_root_stays_behind_its_branch_unless_the_loop_is_vectorised(self):
        dll = self.assembly("""using System; using System.Runtime.CompilerServices; static class P {
            const MethodImplOptions Apart = MethodImplOptions.NoInlining;
            [MethodImpl(Apart)] static double One(double x) => x < 0 ? 0 : Math.Sqrt(x);
            [MethodImpl(Apart)] static void All(double[] a) {
                for (int i = 0; i < a.Length; i++) a[i] = a[i] < 0 ? 0 : Math.Sqrt(a[i]); }
            static void Main(string[] args) => All([One(args.Length)]); }""")
        code = bodies(dll, "--cpu", "x86-64-v4")
        self.assertRegex(code["One"], r"(?s)br i1.*llvm\.sqrt")
        self.assertIn("llvm.sqrt.v", code["All"])

    def test_the_elements_of_a_long_array_start_a_cache_line(self):
        dll = self.assembly("""using System; class P { static unsafe void Main() {
            long offsets = 0;
            for (int length = 1024; length < 200_000; length += length / 9) {
                GC.KeepAlive(new byte[length % 64]);
                fixed (byte* zeroed = new byte[length], any = GC.AllocateUninitializedArray<byte>(length))
                    offsets |= (long)zeroed | (long)any;
                GC.Collect(0);
            }
            Console.Write(offsets % 64); } }""")
        self.assertEqual(self.build_and_run(dll).stdout, b"0")


class Guesses(Scratch):
    def test_loops_over_interfaces_and_delegates_are_vectorised(self):
        source = ROOT / "tests" / "programs" / "semantics" / "guessed_calls.cs"
        dll = compile_csharp(source, self.folder / "guessed.dll")
        report = succeed(MONOCC, "explain", dll, "--cpu=x86-64-v3")
        for method in ("Map", "SumByIndex", "SumEach"):
            self.assertRegex(report, rf"Program:{method} .*\n.*: vectorised")

    def test_a_cast_tests_for_the_few_types_that_pass_it(self):
        source = ROOT / "tests" / "programs" / "semantics" / "guarded_casts.cs"
        dll = compile_csharp(source, self.folder / "casts.dll")
        code = succeed(MONOCC, "build", dll, "--emit", "mono", "--method", "Program:Casts", "-o", "-")
        self.assertEqual(set(re.findall(r'icmp eq ptr [^\n]*@"type (\w+)"', code)), {"Rare", "Rarer", "RareValue"})

    def test_a_reference_whose_class_has_no_subclass_needs_no_search(self):
        dll = self.assembly("""using System.Collections.Generic; using System.Linq; static class P {
            static List<int> numbers = Enumerable.Range(0, 9).Where(n => n > 1).ToList();
            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            static int Last(IReadOnlyList<int> list) => list[list.Count - 1];
            static int Main() => Last(numbers); }""")
        guards = set(re.findall(r'icmp eq ptr [^\n]*@"([^"]+)"', bodies(dll)["Last"]))
        self.assertEqual(guards, {"type System.Collections.Generic.List`1<int>"})

    def test_checks_leave_each_shape_of_loop(self):
        source = ROOT / "tests" / "programs" / "semantics" / "loop_guards.cs"
        report = succeed(MONOCC, "explain", compile_csharp(source, self.folder / "guards.dll"), "--cpu=x86-64-v3")
        for method in ("Inclusive", "Window", "Sometimes", "Grid"):
            self.assertRegex(report, rf"Program:{method} .*\n(  .*\n)*.*: vectorised")
        for method in ("Stepping", "LookUp"):
            self.assertRegex(report, rf"Program:{method} .*\n(?!.*checks that remain)")


class Profiles(Scratch):
    def setUp(self):
        super().setUp()
        self.dll, self.profile = self.assembly(OPERATIONS), self.folder / "trainer.profile"

    def train(self):
        succeed(MONOCC, "build", self.dll, "--profile-generate", "-o", self.folder / "trainer")
        self.assertEqual(run(self.folder / "trainer", cwd=self.folder).returncode, STATUS)

    def build(self):
        return run(MONOCC, "build", self.dll, "--profile-use", self.profile, "-o", self.folder / "out")

    def test_a_predictable_branch_does_not_keep_a_loop_from_being_vectorised(self):
        self.assembly(
            "static class P { static int Max(int[] a) { int max = 0;"
            "foreach (int x in a) if (x > max) max = x; return max; }"
            f"static int Main(string[] args) => Max(new int[50_000 + args.Length]) + {STATUS}; }}"
        )
        self.train()
        report = succeed(MONOCC, "explain", self.dll, "--profile-use", self.profile, "--method", "P:Max*")
        self.assertRegex(report, r"P:Max .*\n +a loop: vectorised")

    def test_a_loop_that_ran_few_rounds_gets_no_masked_vectors(self):
        self.assembly(f"""static class P {{
            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            static void Copy(int[] from, int[] to) {{ for (int i = 0; i < from.Length; i++) to[i] = from[i] + 1; }}
            static int Main() {{
                for (int i = 0; i < 10_000; i++) Copy(new int[10], new int[10]);
                return {STATUS}; }} }}""")
        self.train()
        code = bodies(self.dll, "--cpu=x86-64-v3", "--profile-use", self.profile)["Copy"]
        self.assertIn("store <8 x i32>", code)
        self.assertNotIn("llvm.masked", code)

    def test_a_loop_that_a_pass_made_is_not_taken_for_cold(self):
        self.assembly(f"""static class P {{
            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            static void Columns(float[] sums, float[] table, int rows) {{
                for (int k = 0; k < rows; k++)
                    for (int j = 0; j < sums.Length; j++) sums[j] += table[k * sums.Length + j]; }}
            static int Main() {{ Columns(new float[100], new float[10_000], 100); return {STATUS}; }} }}""")
        self.train()
        code = bodies(self.dll, "--cpu=x86-64-v3", "--profile-use", self.profile)["Columns"]
        self.assertGreaterEqual(longest_chain_of_vector_sums(code), 4)

    def test_a_large_callee_is_inlined_where_it_is_hot(self):
        steps = "".join(f"x = x * {2 * n + 3} ^ x >> {n % 7 + 1};" for n in range(40))
        self.assembly(f"""static class P {{
            static int sink;
            static int Mix(int x) {{ {steps} return x; }}
            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            static int Often(int x) => Mix(x) + 1;
            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            static int Once(int x) => Mix(x) + 2;
            static int Main() {{
                for (int i = 0; i < 100_000; i++) sink += Often(i);
                sink += Once(sink);
                return {STATUS}; }} }}""")
        self.train()
        guided = bodies(self.dll, "--profile-use", self.profile)
        self.assertIn("P:Mix", bodies(self.dll)["Often"])
        self.assertNotIn("P:Mix", guided["Often"])
        self.assertIn("P:Mix", guided["Once"])

    def test_a_profile_finds_the_common_target_until_it_is_stale(self):
        self.train()
        self.assertRegex(self.profile.read_text(), r"^monocc-profile 1\n(.*\n)*\w{16} 997\tC:Run \(int\)\n")
        self.assertNotIn("333", bodies(self.dll)["Call"])
        guided = bodies(self.dll, "--profile-use", self.profile, "--profile-use", self.profile)
        self.assertIn("333", guided["Call"])
        self.assertNotIn("222", guided["Call"])
        self.assertEqual(self.build().stderr, b"")
        self.assertEqual(run(self.folder / "out").returncode, STATUS)

        self.assembly(OPERATIONS.replace("/*edit*/", "+ (i == 9 ? 1 : 0)"))
        self.assertRegex(self.build().stderr.decode(), "trainer.profile: the profile is stale.*P:Main")
        self.assertEqual(run(self.folder / "out").returncode, STATUS + 1)

        unwritable = run(self.folder / "trainer", env={"MONOCC_PROFILE": str(self.folder / "none" / "x")})
        self.assertIn(b"none/x: cannot write the profile", unwritable.stderr)

    def test_each_call_is_guarded_for_its_own_targets(self):
        self.assembly(CALL_SITES)
        self.train()
        guided = bodies(self.dll, "--profile-use", self.profile)
        inlined = {name: set(re.findall(r"\b(111|222|333|444)\b", code)) for name, code in guided.items()}
        self.assertEqual(
            [inlined[name] for name in ("First", "Second", "Virtual", "Delegate")],
            [{"111"}, {"222", "333"}, {"444"}, {"222"}],
        )
        self.assertIn('@"type D"', guided["Cast"])
        self.assertNotIn('@"type A"', guided["Cast"])
        self.assertEqual((self.build().stderr, run(self.folder / "out").returncode), (b"", STATUS))

        # Each sample now names a type or a method that the call cannot reach, or that is gone.
        text = self.profile.read_text().replace("\ttype A\n", "\ttype string\n").replace("\ttype B\n", "\ttype Gone\n")
        self.profile.write_text(text.replace("\tD:Own (int)\n", "\tP:Main ()\n").replace("\t0\ttype C", "\t9\ttype C"))
        self.assertNotRegex(bodies(self.dll, "--profile-use", self.profile)["Second"], r"\b(222|333)\b")
        self.assertEqual((self.build().stderr, run(self.folder / "out").returncode), (b"", STATUS))

    def test_bad_profiles(self):
        for text, cause in [
            ("", "not a monocc profile"),
            ("monocc-profile 2\nend\n", "format version 2"),
            ("monocc-profile 1\n01 5\tP:Main ()\n", "ends early"),
            ("monocc-profile 1\n01 -5\tP:Main ()\nend\n", ":2: the profile is damaged"),
            ("monocc-profile 1\n01 5\tP:Main ()\n01 5 6\tP:Main ()\nend\n", ":3: the profile is damaged"),
            ("monocc-profile 1\n01 5\tP:Main ()\t0\t*\nend\n", ":2: the profile is damaged"),
            ("monocc-profile 1\n01 5\tP:Main ()\n01 5\tP:Main ()\tx\t*\nend\n", ":3: the profile is damaged"),
        ]:
            self.profile.write_text(text)
            self.assert_refused(self.build(), self.profile, cause)
            self.assertFalse((self.folder / "out").exists())
        self.profile.write_text("\ufeffmonocc-profile 1\r\n01 5\tOther:Main ()\r\nend\r\n")
        self.assertIn(b"has none of the methods", self.build().stderr)


if __name__ == "__main__":
    unittest.main()
