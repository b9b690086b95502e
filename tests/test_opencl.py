"""SPIR-V kernels, run on PoCL."""

import sys
from pathlib import Path

from support import run, succeed
from target_support import (
    CLANG,
    HISTOGRAM,
    OPERATIONS,
    POCL,
    POCL_DRIVER,
    SOURCES,
    TargetTest,
    on,
    run_unless_missing,
    under_dotnet,
)


class OnPocl(TargetTest):
    def module(self, source, *options):
        module = self.build(source, "kernels.spv", *on("spirv64"), *options)
        succeed(POCL / "bin" / "spirv-val", module)
        return module

    def test_a_host_in_c_prints_what_dotnet_does(self):
        host = self.folder / "host"
        succeed(*CLANG, HISTOGRAM.with_name("opencl_host.c"), "-lOpenCL", "-o", host)
        self.assertEqual(succeed(host, self.module(HISTOGRAM), env=POCL_DRIVER), under_dotnet(HISTOGRAM))

    def test_math_atomics_saturation_division_and_positions_match_dotnet(self):
        self.assert_kernels_match_dotnet(self.module(OPERATIONS), POCL_DRIVER)

    def test_the_target_names_the_version(self):
        for minor in [0, 2, 5]:
            module = self.build(HISTOGRAM, "kernels.spv", *on(f"spirv64v1.{minor}"))
            self.assertIn(f"Version: 1.{minor}\n", succeed(POCL / "bin" / "spirv-dis", module))

    def test_an_index_out_of_range_faults(self):
        kernel = "ThroughGenericReference"
        command = [
            sys.executable,
            SOURCES / "run_kernel.py",
            self.module(OPERATIONS, "--method", f"*:{kernel}"),
            kernel,
        ]
        done = run(*command, "--overrun", stdin=b"0 0\n" * 8, env=POCL_DRIVER, cwd=self.folder)
        self.assertLess(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    run_unless_missing(PoCL=POCL.exists(), OpenCL=Path("/usr/include/CL/cl.h").exists())
