"""Each input in codegen/ gives the LLVM IR in the `.expected.ll` file beside it.

`python3 tests/test_codegen.py --update` writes those files again, to be reviewed as a diff.

NAME.cs has a class NAME, whose methods are listed. A line `// options: ...` adds to monocc's options.
NAME.ll starts with a line `; pass: PASS`, which names a row of codegen/run_pass.cpp.
"""

import functools
import os
import re
import shutil
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import BUILD, MONOCC, ROOT, compile_csharp, succeed

CASES = ROOT / "tests" / "codegen"
SDK = BUILD / "lib" / "monocc" / "Monocc.dll"
SOURCES = sorted(path for path in CASES.glob("*/*.cs") if path.name != "Main.cs")
MODULES = sorted(path for path in CASES.glob("passes/*.ll") if ".expected" not in path.suffixes)
SCRATCH = tempfile.TemporaryDirectory()

# -O1 is the lowest level at which lowering gives LLVM all that it knows.
OPTIONS = ["--emit", "mono", "-O1", "--cpu", "x86-64-v3", "-o", "-"]


@functools.cache
def assemblies():
    """A program of the cases in program/, and a library of the others."""
    folder = Path(SCRATCH.name)
    shutil.copy(SDK, folder)
    in_program = sorted(CASES.glob("program/*.cs"))
    in_library = [source for source in SOURCES if source not in in_program]
    common = [f"-r:{SDK}", "-nullable:enable"]
    return (
        compile_csharp(CASES / "Support.cs", folder / "program.dll", *common, *in_program),
        compile_csharp(CASES / "Support.cs", folder / "library.dll", *common, "-target:library", *in_library),
    )


def directive(case, prefix):
    found = re.search(f"^{prefix}: (.*)$", case.read_text(), re.MULTILINE)
    return found[1].split() if found else []


def generate(case):
    if case.suffix == ".ll":
        text = succeed(BUILD / "tests" / "run-pass", *directive(case, "; pass"), case)
    else:
        program, library = assemblies()
        dll = program if case.parent.name == "program" else library
        text = succeed(MONOCC, "build", dll, "--method", f"{case.stem}:*", *OPTIONS, *directive(case, "// options"))
    # The module's heading has paths, and what LLVM says of the target.
    return re.sub(r"^(; ModuleID|source_filename|target \w+) = .*\n", "", text, flags=re.MULTILINE).lstrip()


def generate_all():
    """The text that each file of expected IR should have."""
    assemblies()
    cases = SOURCES + MODULES
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        texts = pool.map(generate, cases)
    return {case.with_suffix(".expected.ll"): text for case, text in zip(cases, texts, strict=True)}


class CodeGenerator(unittest.TestCase):
    maxDiff = None

    def test_each_case_gives_its_expected_ir(self):
        generated = generate_all()
        self.assertCountEqual(CASES.glob("*/*.expected.ll"), generated)
        for path, text in generated.items():
            with self.subTest(str(path.relative_to(CASES))):
                self.assertEqual(path.read_text(), text, "if the change is intended, run this file with --update")

    def test_each_instruction_has_a_case(self):
        defined = set(re.findall(r'^OP\(\w+, "(\w+)"', (ROOT / "frontend/ir/ops.def").read_text(), re.MULTILINE))
        listing = succeed(MONOCC, "build", assemblies()[1], "--emit", "ir", "--cpu", "x86-64-v3", "-o", "-")
        used = set(re.findall(r"^\s+(?:%\d+: .*? = )?([a-z]+)", listing, re.MULTILINE))
        # No C# of a user's gives these. TypeTests.cs shows `recordof` through a helper of the runtime that it inlines.
        out_of_reach = {"checkfinite", "unreachable", "recordof"}
        self.assertEqual(defined - used, out_of_reach)

    def test_each_pass_has_a_case(self):
        sources = list(ROOT.glob("monocc/passes/**/*.cpp"))
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(source.name):
                has_case = any(f"{module.stem}_".startswith(f"{source.stem}_") for module in MODULES)
                self.assertTrue(has_case, f"add tests/codegen/passes/{source.stem}.ll")


def update():
    generated = generate_all()
    for stale in set(CASES.glob("*/*.expected.ll")) - set(generated):
        stale.unlink()
    for path, text in generated.items():
        path.write_text(text)


if __name__ == "__main__":
    with SCRATCH:
        if sys.argv[1:] == ["--update"]:
            update()
        else:
            unittest.main()
