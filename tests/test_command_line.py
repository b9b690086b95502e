"""The monocc command as a user meets it: inputs, outputs, options and their errors."""

import re
import shutil
import subprocess
import unittest

from support import MONOCC, ROOT, Scratch, compile_csharp, run, run_on_terminal, succeed

HELLO = 'System.Console.WriteLine("hello " + string.Join("|", args)); return args.Length;'
PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework><UseAppHost>false</UseAppHost>
  <InvariantGlobalization>true</InvariantGlobalization>
</PropertyGroup></Project>"""
NO_FEEDS = "<configuration><packageSources><clear/></packageSources></configuration>"
INVARIANT = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}


class Inputs(Scratch):
    def test_source_is_built_and_run_with_its_arguments_and_status(self):
        source = self.folder / "a 'quoted', naïve; name.cs"
        source.write_text(HELLO)
        done = run(MONOCC, "build", "-O0", "--run", source, "--", "x", "-y", cwd=self.folder, env=INVARIANT)
        self.assertEqual((done.stdout, done.returncode), (b"hello x|-y\n", 2), done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [source])

    def test_odd_characters_in_any_path(self):
        folder = self.folder / 'a "b", 100%; x=ü'
        folder.mkdir()
        source, output = folder / ' say "hi".CS', folder / "o 'ut"
        source.write_bytes(f"\ufeff// é\r\n{HELLO}\r\n".encode())
        succeed(MONOCC, "build", "-O0", source, "-o", output, env={**INVARIANT, "TMPDIR": str(folder)})
        self.assertEqual(succeed(output), "hello \n")
        self.assertCountEqual(folder.iterdir(), [source, output])

    def test_the_same_source_gives_the_same_bytes(self):
        source = self.folder / "app.cs"
        source.write_text(HELLO)
        first, second = (run(MONOCC, "build", "-O0", source, "-o", "-", env=INVARIANT).stdout for _ in range(2))
        self.assertTrue(first == second != b"")

    def test_source_without_main_is_a_library(self):
        source = self.folder / "library.cs"
        source.write_text("public static class L { public static int One() => 1; }")
        self.assertIn("L:One", succeed(MONOCC, "build", source, "--emit", "ir", "-o", "-", env=INVARIANT))

    def test_settings_are_read_as_editors_save_them_and_spelled_as_dotnet_does(self):
        dll = self.assembly('foreach (var key in args) System.Console.Write($"{System.AppContext.GetData(key)}|");')
        settings = '"System.Globalization.Invariant": true, "a": 1.5, "b": 12.0, /* c */ "c": 7, "d": "é",'
        text = f'\ufeff// ours\r\n{{"runtimeOptions": {{\r\n"configProperties": {{{settings}}},}}}}'
        for encoding in ("utf-8", "utf-16-le"):
            dll.with_suffix(".runtimeconfig.json").write_bytes(text.encode(encoding))
            self.assertEqual(succeed(MONOCC, "run", dll, *"abcd"), "1.5|12.0|7|é|")

    def test_source_errors_name_the_users_file(self):
        source = self.folder / "broken.cs"
        source.write_text("int x = ;")
        self.assert_refused(run(MONOCC, "build", source, env=INVARIANT), f"{source}(1,9)", "CS1525")

    def test_a_project_folder_is_built(self):
        project = self.folder / "project"
        project.mkdir()
        (project / "tool.csproj").write_text(PROJECT)
        (project / "nuget.config").write_text(NO_FEEDS)
        (project / "Program.cs").write_text(HELLO)
        succeed(MONOCC, "build", "-O0", project, cwd=self.folder, env=INVARIANT)
        self.assertEqual(succeed(self.folder / "tool"), "hello \n")

    def test_the_example_prints_its_energies(self):
        output = succeed(MONOCC, "build", "-O0", "--run", ROOT / "examples/nbody.cs", "--", "100", env=INVARIANT)
        before, after = map(float, re.findall(r"-\d\.\d+", output))
        self.assertAlmostEqual(before, after, places=4)

    def test_a_platform_library_is_found_through_deps_json(self):
        library = self.assembly('public class L { public static string S => $"{1 + 1}"; }', "-t:library", name="lib")
        dll = self.assembly("System.Console.Write(L.S);", f"-r:{library}")
        (self.folder / "runtimes/unix").mkdir(parents=True)
        library.rename(self.folder / "runtimes/unix/lib.dll")
        asset = '{"runtimeTargets": {"runtimes/unix/lib.dll": {"rid": "unix", "assetType": "runtime"}}}'
        deps = f'\ufeff{{"runtimeTarget": {{"name": "t"}}, // ours\r\n"targets": {{"t": {{"lib/1": {asset},}}}}}}'
        dll.with_suffix(".deps.json").write_text(deps)
        self.assertEqual(self.build_and_run(dll, "-O0").stdout, b"2")


class Outputs(Scratch):
    def setUp(self):
        super().setUp()
        self.dll = self.assembly(HELLO)

    def test_the_executable_needs_only_the_c_library(self):
        executable = self.folder / "elsewhere"
        succeed(MONOCC, "build", self.dll, "-O0", "-o", executable)
        self.dll.unlink()
        loaded = subprocess.run([executable], env={"LD_DEBUG": "files"}, capture_output=True, check=True)
        self.assertEqual(loaded.stdout, b"hello \n")
        for name in set(re.findall(r"file=(\S+)", loaded.stderr.decode())):
            self.assertRegex(name, r"^(lib(c|m|rt|dl|pthread)\.so\.\d|/proc/\d+/fd/\d+)$")

    def test_the_same_input_gives_the_same_bytes(self):
        first = run(MONOCC, "build", self.dll, "-O0", "-o", "-", "-j1")
        elsewhere = self.folder / "elsewhere"
        elsewhere.mkdir()
        for file in list(self.folder.glob("app.*")):
            file.rename(elsewhere / file.name)
        second = run(MONOCC, "build", "app.dll", "-O0", "-o", "-", "-j4", "--no-cache", cwd=elsewhere)
        self.assertTrue(first.stdout.startswith(b"\x7fELF"))
        self.assertTrue(first.stdout == second.stdout)

    def test_each_kind_of_output_has_its_default_name(self):
        for kind, name, mark in [
            ("obj", "app.o", b"\x7fELF"),
            ("asm", "app.s", b".cfi_startproc"),
            ("llvm", "app.ll", b"define swiftcc i32"),
            ("mono", "app.mono.ll", b"define monocc i32"),
            ("ir", "app.ir", b"method Program:<Main>$ (string[])"),
        ]:
            succeed(MONOCC, "build", self.dll, "-O0", "--emit", kind, cwd=self.folder)
            self.assertIn(mark, (self.folder / name).read_bytes())

    def test_every_optimisation_level_runs(self):
        for level in ("-O1", "-O2", "-Os"):
            self.assertEqual(self.build_and_run(self.dll, level).stdout, b"hello \n")

    def test_a_missing_processor_feature_is_reported(self):
        # XOP went with AMD's Bulldozer, so no machine that runs these tests has it.
        done = self.build_and_run(self.dll, "-O0", "--cpu", "bdver2")
        self.assert_refused(done, "lacks", "xop", "--cpu x86-64")

    def test_progress_is_shown_only_on_a_terminal(self):
        command = [MONOCC, "build", self.dll, "--no-cache", "-j1", "-o", self.folder / "out"]
        shown = run_on_terminal(*command)
        self.assertRegex(shown, r"monocc: generating code: \d+ of \d+ methods.*monocc: linking")
        self.assertTrue(shown.endswith("\r\x1b[K") and "\n" not in shown, shown)
        self.assertEqual(run(*command, "-O0").stderr, b"")

    def test_the_input_is_never_overwritten(self):
        self.assert_refused(run(MONOCC, "build", self.dll, "-o", self.dll), "overwrite")
        self.assert_refused(run(MONOCC, "build", self.dll, "-o", self.folder / "no/such"), "does not exist")

    def test_a_damaged_cache_costs_only_time(self):
        cache = {"XDG_CACHE_HOME": str(self.folder / "cache")}
        good = run(MONOCC, "build", self.dll, "-O0", "-o", "-", env=cache).stdout
        for index, entry in enumerate(sorted((self.folder / "cache").rglob("llvmcache-*"))[:30]):
            data = entry.read_bytes()
            entry.write_bytes(
                [b"", data[: len(data) // 2], data[:100] + bytes([data[100] ^ 1]) + data[101:]][index % 3]
            )
        self.assertTrue(run(MONOCC, "build", self.dll, "-O0", "-o", "-", env=cache).stdout == good != b"")

    def test_dis_prints_cil(self):
        listing = succeed(MONOCC, "dis", self.dll)
        self.assertIn('ldstr "hello "', listing)
        self.assertIn("call void [System.Console]System.Console::WriteLine(string)", listing)


class Usage(Scratch):
    def test_mistakes_are_named(self):
        for arguments, word in [
            ([], "command"),
            (["frobnicate"], "frobnicate"),
            (["build"], "input"),
            (["build", "a.dll", "--nonsense"], "--nonsense"),
            (["build", "a.dll", "-o"], "needs a value"),
            (["build", "a.dll", "-O9"], "'9'"),
            (["build", "a.dll", "--cpu", "z80"], "z80"),
        ]:
            self.assert_refused(run(MONOCC, *arguments), word)

    def test_help_lists_the_options(self):
        self.assertIn("--fast-math", succeed(MONOCC, "--help"))


class MathListing(Scratch):
    def setUp(self):
        super().setUp()
        self.dll = compile_csharp(ROOT / "tests/programs/codegen/math.cs", self.folder / "math.dll")

    def listing(self, kind, *options):
        return succeed(MONOCC, "build", self.dll, "--emit", kind, "--method", "Program:My*", "-o", "-", *options)

    def test_each_wrapper_is_one_intrinsic(self):
        form = (
            r'define monocc (float|double) @"Program:My(\w+?)F? \([a-z,]+\)"\(((?:\1 %arg_[xyz](?:, )?)+)\) #\d+ \{\n'
            r"BB0:\n  %t1 = call \1 @llvm\.(\w+)\.f(?:32|64)\(\3\)\n  ret \1 %t1\n\}"
        )
        renamed = {"Abs": "fabs", "Ceiling": "ceil", "Round": "roundeven", "Truncate": "trunc"}
        renamed |= {"Min": "minimum", "Max": "maximum", "FusedMultiplyAdd": "fma"}
        found = re.findall(form, self.listing("mono"))
        self.assertEqual(len(found), 34)
        for _, method, _, intrinsic in found:
            self.assertEqual(intrinsic, renamed.get(method, method.lower()))

    def test_fast_math_compares_and_selects(self):
        listing = self.listing("mono", "--fast-math")
        self.assertRegex(listing, r"MyMax .*\nBB0:\n  %t1 = fcmp ogt double %arg_x, %arg_y\n  %t2 = select i1 %t1")
        self.assertRegex(listing, r"MyMinF .*\nBB0:\n  %t1 = fcmp olt float %arg_x, %arg_y\n  %t2 = select i1 %t1")

    def test_stock_llvm_accepts_the_listing(self):
        opt = shutil.which("opt-22") or shutil.which("opt")
        whole = succeed(MONOCC, "build", self.dll, "--emit", "llvm", "-o", "-")
        for listing in (self.listing("llvm"), whole):
            self.assertIn("MyPowF", succeed(opt, "-passes=verify", "-S", stdin=listing.encode()))

    def test_a_pattern_that_matches_nothing_is_an_error(self):
        self.assert_refused(run(MONOCC, "build", self.dll, "--emit", "ir", "--method", "Nope*"), "Nope*")


if __name__ == "__main__":
    unittest.main()
