"""Opcodes and prefixes that C# does not use give what they give under dotnet."""

import unittest

from support import DOTNET, MONOCC, ROOT, Scratch, compile_csharp, succeed, write_runtime_config


class RareIl(Scratch):
    maxDiff = None

    def test_cases_agree_with_dotnet(self):
        generator = compile_csharp(ROOT / "tests/il/Generator.cs", self.folder / "generator.dll")
        cases = self.folder / "cases.dll"
        succeed(DOTNET, generator, cases)
        write_runtime_config(cases)
        expected = succeed(DOTNET, cases).splitlines()
        self.assertIn("tail: 20000000", expected)
        self.assertEqual(succeed(MONOCC, "run", cases).splitlines(), expected)
        for level in ("-O0", "-O3"):
            self.assertEqual(self.build_and_run(cases, level).stdout.decode().splitlines(), expected)


if __name__ == "__main__":
    unittest.main()
