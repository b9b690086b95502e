"""SPIR-V kernels, run on PoCL."""

import sys
from pathlib import Path

from support import BUILD, run, succeed
from target_support import (
    CLANG,
    HISTOGRAM,
    OPERATIONS,
    SOURCES,
    TOOLS,
    TargetTest,
    on,
    run_unless_missing,
    under_dotnet,
)

POCL = TOOLS / "pocl"
DRIVER = {"OCL_ICD_VENDORS": str(POCL / "etc/OpenCL/vendors"), "POCL_CACHE_DIR": str(BUILD / "tests" / "pocl")}


class OnPocl(TargetTest):
    def module(self, source, *options):
        module = self.build(source, "kernels.spv", *on("spirv64"), *options)
        succeed(POCL / "bin" / "spirv-val", module)
        return module

    def test_the_example_prints_what_dotnet_does(self):
        host = self.folder / "host"
        succeed(*CLANG, HISTOGRAM.with_name("opencl_host.c"), "-lOpenCL", "-o", host)
        self.assertEqual(succeed(host, self.module(HISTOGRAM), env=DRIVER), under_dotnet(HISTOGRAM))

    def test_math_atomics_saturation_division_and_positions_match_dotnet(self):
        self.assert_kernels_match_dotnet(self.module(OPERATIONS), DRIVER)

    def test_an_index_out_of_range_faults(self):
        kernel = "ThroughGenericReference"
        command = [
            sys.executable,
            SOURCES / "run_kernel.py",
            self.module(OPERATIONS, "--method", f"*:{kernel}"),
            kernel,
        ]
        done = run(*command, "--overrun", stdin=b"0 0\n" * 8, env=DRIVER, cwd=self.folder)
        self.assertLess(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    run_unless_missing(PoCL=POCL.exists(), OpenCL=Path("/usr/include/CL/cl.h").exists())
