"""--why, --size-report and --time-report."""

import re
import unittest

from support import MONOCC, Scratch, run, succeed

PROGRAM = """namespace Shop;
abstract class Shape { public abstract int Sides(); }
class Square : Shape { public override int Sides() => Count<long>(); static int Count<T>() => 4; }
static class Program {
    static int Unused() => 0;
    static int Ask(Shape shape) => shape.Sides();
    static int Main() {
        Shape shape = new Square();
        return Ask(shape);
    }
}"""


def table(report, title):
    """Its rows' amounts by name."""
    rows = re.search(rf"^{title}.*\n((?:.+\n)+)", report, re.M)[1]
    return {name: float(amount) for amount, name in re.findall(r"^ *([\d.]+)(?: s)? +[\d.]+%  (.*)", rows, re.M)}


class Reports(Scratch):
    def setUp(self):
        super().setUp()
        self.dll = self.assembly(PROGRAM, "-debug:portable")
        self.output = self.folder / "out"

    def report(self, *options):
        return succeed(MONOCC, "build", self.dll, "-O0", "-o", self.output, *options)

    def test_why_gives_the_chain_with_its_lines(self):
        report = self.report("--why", "Shop.Square:Count*")
        source = self.dll.with_suffix(".cs")
        self.assertRegex(report, r"^Shop.Square:Count<long> \(\) \(\d+ bytes\) is reached from\n")
        self.assertEqual(
            report.splitlines()[1:],
            [
                "  the entry point Shop.Program:Main ()",
                f"  which calls Shop.Program:Ask (Shop.Shape), at {source}:9",
                "  which can dispatch to Shop.Square:Sides ()",
                f"  which calls Shop.Square:Count<long> (), at {source}:3",
            ],
        )
        self.assertEqual(self.report("--why", "Shop.Square.Count"), report)
        self.assertEqual(run(self.output).returncode, 4)

    def test_why_tells_what_has_no_code(self):
        report = self.report("-O2", "--why", "*:Count*long*", "--why", "Shop.Program:Unused")
        self.assertIn("Count<long> () (no code of its own", report)
        self.assertIn("No method that matches 'Shop.Program:Unused' is reached", report)

    def test_the_sizes_add_up(self):
        report = self.report("--size-report")
        purposes = table(report, "By purpose")
        self.assertEqual(sum(purposes.values()), self.output.stat().st_size)
        self.assertEqual(sum(table(report, "Managed code by assembly").values()), purposes["managed code"])
        name, size = next(iter(table(report, "The largest methods").items()))
        self.assertIn(f" {int(size):016x} T {name}".lower(), succeed("nm", "-S", self.output).lower())

    def test_the_time_report_counts_what_the_cache_had(self):
        def counts(report):
            return [int(n) for n in re.search(r"(\d+) methods were compiled, and (\d+) came", report).groups()]

        selected = ["--emit", "obj", "--method", "Shop.Program:*", "--time-report"]
        first = self.report(*selected, "--no-cache")
        self.assertEqual(counts(first), [3, 0])
        self.assertIn("Shop.Program:Ask (Shop.Shape)", table(first, "The slowest methods"))
        self.assertLessEqual({"loading assemblies", "generating code", "linking"}, set(table(first, "By phase")))
        self.report(*selected)
        self.assertEqual(counts(self.report(*selected)), [0, 3])

    def test_a_report_keeps_out_of_the_product(self):
        plain = run(MONOCC, "build", self.dll, "-O0", "-o", "-")
        reported = run(MONOCC, "build", self.dll, "-O0", "-o", "-", "--size-report", "--time-report")
        self.assertTrue(reported.stdout == plain.stdout != b"")
        self.assertIn(b"By purpose", reported.stderr)

    def test_a_listing_has_no_size_report(self):
        self.assert_refused(run(MONOCC, "build", self.dll, "--emit", "ir", "-o", "-", "--size-report"), "--size-report")


if __name__ == "__main__":
    unittest.main()
