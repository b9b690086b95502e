"""Whole programs for Arm64. MONOCC_LONG_TESTS=1 adds those that need `scripts/build arm64` or take minutes."""

import os
import re
import shutil
import sys
import unittest

from arm64_support import QEMU, TARGET, arm64_dotnet
from support import BUILD, MONOCC, ROOT, compile_csharp, run, succeed
from target_support import CLANG, SIGNATURES, SOURCES, TargetTest, compiled, listing, run_unless_missing, under_dotnet

RUNTIME = BUILD / "lib" / "monocc" / "linux-arm64"
PROGRAMS = ROOT / "tests" / "programs"
ORDERING = re.compile(r"^\s*(?:[0-9a-f]+:\s+)?(lda\w*r\w*|stl\w*r\w*|dmb\s+\w+|(?:cas|swp|ldadd)\w*)", re.M)
long_test = unittest.skipUnless(os.environ.get("MONOCC_LONG_TESTS"), "scripts/test-arm64 runs it")


def orderings_in(assembly):
    """The instructions that order memory, in the order of the text."""
    text = " ".join("-".join(found.split()) for found in ORDERING.findall(assembly))
    return text.replace("dmb-ish dmb-ish", "dmb-ish")  # One for each way out of a comparison.


def orderings_by_method(*options, methods="P:*"):
    text = listing(SOURCES / "MemoryOrder.cs", "asm", *TARGET, "--method", methods, *options)
    return {
        name: orderings_in(code)
        for name, code in re.findall(r'^"[^:\n]+:(\w+) [^\n]*":(.*?)\.cfi_endproc', text, re.M | re.S)
    }


class Programs(TargetTest):
    def test_programs_print_what_dotnet_prints(self):
        for name, mode in [
            ("language/exceptions", "arm64-O3"),
            ("semantics/min_max_rounding", "arm64-O3"),
            ("semantics/struct_passing", "arm64-O0"),
            ("collector/collection_interrupts_native_wait", "arm64-O0"),
        ]:
            with self.subTest(name):
                succeed(sys.executable, "-B", ROOT / "tests" / "run_program.py", PROGRAMS / f"{name}.cs", mode)

    def test_a_library_takes_the_c_convention(self):
        library = self.build(SIGNATURES, "signatures.so", "--emit", "shared", "-O0", *TARGET)
        driver = self.folder / "driver"
        succeed(
            *CLANG,
            "--target=aarch64-linux-gnu",
            "-I",
            self.folder,
            SOURCES / "signatures_driver.c",
            library,
            "-o",
            driver,
        )
        self.assertEqual(succeed(*QEMU, driver), "passed\n")

    def test_a_program_names_the_features_that_the_processor_lacks(self):
        program = self.build(SOURCES / "MemoryOrder.cs", "program", "-O0", "--cpu", "neoverse-n1", *TARGET)
        succeed(*QEMU, "-cpu", "neoverse-n1", program)
        self.assert_refused(run(*QEMU, "-cpu", "cortex-a53", program), "lacks features", " lse", "--cpu generic")

    def test_what_is_missing_is_named_with_its_remedy(self):
        build = [MONOCC, "build", compiled(SOURCES / "MemoryOrder.cs"), "-o", self.folder / "program", *TARGET]
        self.assert_refused(run(*build, "--cpu", "native"), "unknown CPU 'native'", "neoverse-n1")
        self.assert_refused(run(*build, "--run"), "--run needs an executable for this machine")

        (self.folder / "nuget.config").write_text(
            "<configuration><packageSources><clear/></packageSources></configuration>"
        )
        done = run(*build, cwd=self.folder, env={"NUGET_PACKAGES": str(self.folder / "none")})
        self.assert_refused(done, "Microsoft.NETCore.App.Runtime.linux-arm64", "dotnet restore -r linux-arm64")

        support = self.folder / "lib" / "monocc"
        shutil.copytree(RUNTIME.parent, support, ignore=shutil.ignore_patterns("linux-*"))
        (self.folder / "bin").mkdir()
        copy = shutil.copy(MONOCC, self.folder / "bin")
        self.assert_refused(run(copy, *build[1:]), "runtime.o", "was not built", "scripts/build arm64")

    @long_test
    def test_the_same_loops_are_vectorised_as_on_x86(self):
        def vectorised(benchmark, *target):
            return re.findall(r"(\S+): vectorised", succeed(MONOCC, "explain", benchmark, *target))

        for benchmark in sorted((ROOT / "bench" / "loops").glob("*.cs")):
            with self.subTest(benchmark.name):
                self.assertTrue(on_x86 := set(vectorised(benchmark, "--cpu", "x86-64-v3")))
                self.assertEqual(on_x86 - set(vectorised(benchmark, *TARGET)), set())

    @long_test
    def test_every_intrinsic_matches_dotnet_on_random_inputs(self):
        sources, cases = ROOT / "tests" / "intrinsics", self.folder / "Cases.cs"
        cases.write_text(under_dotnet(sources / "ArmCases.cs"))
        dll = compile_csharp(sources / "Harness.cs", self.folder / "harness.dll", cases)
        expected = succeed(*arm64_dotnet(), dll).splitlines()
        self.assertGreater(len(expected), 3000)
        for level in ["-O0", "-O3"]:
            succeed(MONOCC, "build", dll, level, *TARGET, "-o", self.folder / "harness")
            actual = succeed(*QEMU, self.folder / "harness").splitlines()
            self.assertEqual([line for line, wanted in zip(actual, expected, strict=True) if line != wanted], [], level)


class MemoryModel(unittest.TestCase):
    """qemu keeps the order of the machine that it runs on, so only the instructions can show a missing fence."""

    def test_each_promise_has_its_instruction_and_other_accesses_have_none(self):
        for level in ["-O0", "-O3"]:
            found = orderings_by_method(level)
            expected = {
                "Plain": "",
                "Publish": "stlr",  # Its card is a plain store.
                "PublishStatic": "stlr",
                "PublishStruct": " ".join(["stlr"] * 5),
                "Allocate": "stlr",  # So are the object's type and the allocation cursor.
                "ReadVolatile": "ldar",
                "WriteVolatile": "stlr",
                "Exchange": "ldaxr stlxr dmb-ish",
                "CompareExchange": "ldaxr stlxr dmb-ish",
                "Barrier": "dmb-ish",
                "ReadStatic": "ldar",
            }
            self.assertEqual({name: found[name] for name in expected}, expected, level)

    def test_a_single_atomic_instruction_needs_no_fence(self):
        found = orderings_by_method("--cpu", "neoverse-n1")
        self.assertEqual((found["Exchange"], found["CompareExchange"]), ("swpal", "casal"))

    def test_a_monitor_is_entered_and_left_by_a_full_fence(self):
        found = orderings_by_method(methods="*Monitors*:Try*Thin*")
        self.assertRegex(found["TryEnterThin"], "^ldaxr stlxr dmb-ish.* stlr")
        self.assertRegex(found["TryExitThin"], "^ldar ldar stlr ldaxr stlxr dmb-ish")

    def test_the_runtime_orders_what_it_hands_to_other_threads(self):
        for function, expected in {
            "monocc_call_native": "stlr ldarb ldarb stlr",  # The thread's state, for the collector.
            "monocc_move_references": "dmb-ish",
            "monocc_class_end": " stlr ",
        }.items():
            code = succeed(
                "llvm-objdump-22", "--no-show-raw-insn", f"--disassemble-symbols={function}", RUNTIME / "runtime.o"
            )
            self.assertIn(expected, orderings_in(code), function)

    def test_dispatch_reads_a_key_and_its_target_together_by_way_of_the_table_pointer(self):
        code = succeed(
            "llvm-objdump-22", "--no-show-raw-insn", "--disassemble-symbols=monocc_dispatch", RUNTIME / "runtime.o"
        )
        self.assertRegex(code, r"(?s)ldr\s+x9, \[x9, #0x28\].*add\s+x17, x9, x10\s+\S+\s+ldp\s+x17, x16, \[x17\]")


if __name__ == "__main__":
    run_unless_missing(qemu=shutil.which("qemu-aarch64"), **{"runtime for Arm64": (RUNTIME / "runtime.o.id").exists()})
