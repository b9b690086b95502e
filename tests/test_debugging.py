"""-g, as gdb sees it."""

import shutil
import sys
import unittest

from support import MONOCC, Scratch, run, succeed

SKIPPED = 77
SOURCE = """using System;
enum Suit { Clubs, Hearts }
struct Point { public int X, Y; }
class Base { protected long id = 77; }
class Hand : Base {
  public string Name { get; set; } = "north";
  public Hand Next;
  public int Score(int[] cards, Suit suit, Point at, ref double scale) {
    int total = at.X;
    for (int i = 0; i < cards.Length; i++)
      total += cards[i];
    for (int i = 50; i < 51; i++) {
      bool isLast = i == 50;
      total += isLast ? 100 : 0;
    }
    return total;
  }
}
static class P {
  static void Main() {
    double scale = 1.5;
    var hand = new Hand { Next = new Hand { Name = "east" } };
    Console.WriteLine(hand.Score([4, 5, 6], Suit.Hearts, new Point { X = 1, Y = 2 }, ref scale));
    Console.Write(Environment.StackTrace.Contains("app.cs:line 24"));
  }
}"""


class Debugger(Scratch):
    def debug(self, options, *commands):
        program = self.folder / "app"
        succeed(MONOCC, "build", self.assembly(SOURCE, "-debug:portable", "-optimize-"), "-o", program, *options)
        self.assertEqual(succeed(program), "116\nTrue")
        script = [word for command in commands for word in ("-ex", command)]
        done = run("timeout", "-s", "KILL", "60", "gdb", "-nx", "-batch", *script, program)
        return done.stdout.decode() + done.stderr.decode()

    def test_lines_arguments_and_locals(self):
        steps = [
            ("break app.cs:9", r"app.cs, line 9"),
            ("break app.cs:14", r"app.cs, line 14"),
            ("run", r"Hand.Score \(this=0x\w+, cards=0x\w+, suit=Hearts, at=\.\.\., scale=@0x\w+: 1.5\) at .*:9\n"),
            ("print at", r"= {X = 1, Y = 2}"),
            ("print *cards", r"= {Length = 3, Items = {4, 5, 6}}"),
            ("print id", r"= 77"),
            ("print *Next.Name", r'Length = 4, Chars = u"east"'),
            ("next", r"10\s+for \(int i = 0"),
            ("continue", r"14\s+total \+= isLast"),
            ("info locals", r"isLast = true\ni = 50\ntotal = 16"),
            ("up", r"in P.Main \(\) at .*app.cs:23"),
            ("print scale", r"= 1.5"),
            ("continue", r"exited normally"),
        ]
        output = self.debug(["-g"], *(command for command, _ in steps))
        self.assertRegex(output, "(?s)" + ".*".join(pattern for _, pattern in steps))

    def test_optimised_code_has_lines(self):
        self.assertRegex(self.debug(["-g", "-O3"], "break app.cs:24", "run"), r"P.Main \(\) at .*app.cs:24")

    def test_a_missing_pdb_is_pointed_out(self):
        done = run(MONOCC, "build", self.assembly(SOURCE), "-g", "-o", self.folder / "app")
        self.assertEqual(done.returncode, 0)
        self.assertIn(b"no matching portable PDB", done.stderr)


if __name__ == "__main__":
    sys.exit(unittest.main() if shutil.which("gdb") else SKIPPED)
