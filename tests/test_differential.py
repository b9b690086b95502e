"""A short run of the differential tester, and checks that it would report a fault."""

import unittest
from unittest import mock

from differential.programs import FEATURES, features_of, source_of
from run_differential import MODES, assembly_of, command_in, differences
from support import DOTNET, Scratch, run

SEEDS = range(40)


def differences_after(filter, seeds):
    """What is reported of a monocc that is dotnet with its output passed through a shell command."""
    with mock.patch("run_differential.command_in", lambda _, dll: ["sh", "-c", f'"$@" | {filter}', "sh", DOTNET, dll]):
        return [str(difference) for difference in differences(seeds, ["faulty"])]


class Differential(Scratch):
    def test_generated_programs_agree_with_dotnet(self):
        self.assertEqual([str(difference) for difference in differences(SEEDS, MODES)], [])

    def test_the_short_run_has_every_feature(self):
        self.assertEqual({name for seed in SEEDS for name in features_of(seed)}, {each.name for each in FEATURES})

    def test_a_seed_decides_its_program(self):
        self.assertEqual(source_of([7]), source_of([7]))
        self.assertNotEqual(source_of([7]).replace("P7", "P8"), source_of([8]))

    def test_the_optimised_jit_optimises_a_method_that_is_called_once(self):
        monocc, verb, dll = command_in("optimised-jit", assembly_of([7], self.folder))
        # A snapshot from an earlier run would leave nothing to compile.
        trace = run(monocc, verb, "--trace-jit", "--no-cache", dll).stderr.decode()
        (line,) = (line for line in trace.splitlines() if "P7:Finish" in line)
        self.assertIn("optimised", line)

    def test_a_difference_names_its_seed_mode_and_features(self):
        (report,) = differences_after('sed "s/^2 .*/2 wrong/"', range(1, 4))
        self.assertRegex(report, rf"^seed 2, faulty \({', '.join(features_of(2))}\): dotnet: 2 \w+; monocc: 2 wrong$")

    def test_a_crash_does_not_hide_later_programs(self):
        crash, later = differences_after("""awk '/^2 / { exit 9 } /^4 / { $2 = "wrong" } 1'""", range(1, 5))
        self.assertRegex(crash, r"^seed 2, .*monocc: exit status 9")
        self.assertRegex(later, r"^seed 4, .*monocc: 4 wrong$")


if __name__ == "__main__":
    unittest.main()
