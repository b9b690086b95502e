"""Measures how the time and memory of a build grow with the program, for many methods and for one long method.

    python3 bench/scaling.py [STATEMENTS...]

The class library is in the cache beforehand, and the cost of building an empty program is subtracted.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from support import MONOCC, compile_csharp  # noqa: E402

STATEMENTS_PER_METHOD = 10


def statement(n):
    return [
        f"x = x * {2 * n + 3} + a[(x + {n}) & 63];",
        f"if ((x & {1 << n % 20}) != 0) y += x >> {n % 13}; else a[y & 63] ^= {n};",
        f"for (int i = 0; i < (y & 7); i++) a[i] += x ^ {n};",
        f"y = System.Math.Max(y, x / {n + 3}) - a[{n % 64}];",
    ][n % 4]


def program(statements, per_method):
    methods = [range(first, first + per_method) for first in range(0, statements, per_method)]
    text = "static class P {\n"
    for index, numbers in enumerate(methods):
        body = "\n".join(map(statement, numbers))
        # The calls form a tree, so that no method grows with the program.
        calls = "".join(f" + M{child}(a, y)" for child in (2 * index + 1, 2 * index + 2) if child < len(methods))
        text += f"static int M{index}(int[] a, int x) {{ int y = x;\n{body}\nreturn x + y{calls}; }}\n"
    return text + "static int Main(string[] args) => M0(new int[64], args.Length);\n}"


def cost(folder, statements, per_method):
    """Gives processor seconds and peak megabytes."""
    source = folder / "program.cs"
    source.write_text(program(statements, per_method))
    dll = compile_csharp(source, source.with_suffix(".dll"))
    command = [MONOCC, "build", dll, "-o", folder / "program"]
    child = os.posix_spawn(MONOCC, command, {**os.environ, "XDG_CACHE_HOME": str(folder)})
    _, status, usage = os.wait4(child, 0)
    if status != 0:
        sys.exit("the build failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cost(folder, 4, 4)
        empty = cost(folder, 1, 1)
        print(f"An empty program takes {empty[0]:.2f} s and {empty[1]:.0f} MB.")
        for statements in map(int, sys.argv[1:] or [100, 1000, 10000]):
            for shape, per_method in [("many methods", STATEMENTS_PER_METHOD), ("one method", statements)]:
                seconds, megabytes = cost(folder, statements, per_method)
                print(
                    f"{statements:7} statements in {shape:13}{seconds - empty[0]:7.2f} s{megabytes - empty[1]:6.0f} MB"
                )


if __name__ == "__main__":
    main()
