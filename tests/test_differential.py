"""A short run of the differential tester."""

import unittest
from unittest import mock

from differential.programs import source_of
from run_differential import differences
from support import DOTNET


class Differential(unittest.TestCase):
    def test_generated_programs_agree_with_dotnet(self):
        self.assertEqual(differences(range(30)), [])

    def test_a_seed_decides_its_program(self):
        self.assertEqual(source_of([7]), source_of([7]))
        self.assertNotEqual(source_of([7]).replace("P7", "P8"), source_of([8]))

    def test_a_difference_is_narrowed_to_its_program(self):
        def command_for(mode, dll):
            wrong_for_seed_2 = ["sh", "-c", '"$@" | sed "s/^2 .*/2 wrong/"', "sh"]
            return [*([] if mode == "dotnet" else wrong_for_seed_2), DOTNET, dll]

        with mock.patch("run_differential.command_for", command_for):
            (report,) = differences(range(1, 3), ["faulty"])
        self.assertRegex(report, r"^--first 2 --count 1, faulty: dotnet: 2 \w+; monocc: 2 wrong$")


if __name__ == "__main__":
    unittest.main()
