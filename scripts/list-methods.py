"""Turns what `monocc run --trace-jit` printed into profile/common-methods.txt: the framework's types, each with its methods.

    list-methods.py < TRACE > LIST
"""

import re
import sys
from collections import defaultdict

NAMES = "Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double String IntPtr UIntPtr Object"
SPELLINGS = "bool char sbyte byte int16 uint16 int uint long ulong single double string intptr uintptr object"
PRIMITIVES = {spelling: f"System.{name}" for spelling, name in zip(SPELLINGS.split(), NAMES.split(), strict=True)}


def definition_of(symbol: str) -> tuple[str, str]:
    """The type without its assembly, and the last part of the method's name."""
    kept, depth, previous = "", 0, "/"
    for character in re.sub(r"^\([^)]*\) ", "", symbol):
        # A name that the C# compiler made up starts with `<`. Any other `<` starts generic arguments.
        if character == "<" and (depth > 0 or previous not in "/:<]"):
            depth += 1
        elif depth > 0:
            depth -= character == ">"
        elif character == "(" and previous == " ":
            break
        else:
            kept += character
        previous = character
    owner, _, method = kept.strip().partition(":")
    return re.sub(r"^\[[^]]*\]", "", owner), method.rpartition(".")[2]


def main() -> None:
    methods: dict[str, set[str]] = defaultdict(set)
    for line in sys.stdin:
        if traced := re.match(r"jit: .*? ms  (.*)", line):
            owner, method = definition_of(traced[1])
            owner = PRIMITIVES.get(owner, owner)
            if owner.startswith(("System.", "Microsoft.", "Interop", "Internal.")):
                methods[owner].add(method)
    for owner, names in sorted(methods.items()):
        print(owner, *sorted(names), sep="\t")


if __name__ == "__main__":
    main()
