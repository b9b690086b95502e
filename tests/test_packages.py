"""Programs that do real work with unmodified NuGet packages must print what dotnet prints, in both modes.

    test_packages.py [NAME... | --all]

Each folder of packages/ is a project. With no feed to restore them from, the suite is skipped.
"""

import difflib
import os
import shutil
import sys

from support import BUILD, DOTNET, MONOCC, ROOT, run, succeed

SKIPPED = 77
WORK = BUILD / "tests" / "packages"
SDK_SETTINGS = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "DOTNET_NOLOGO": "1", "DOTNET_CLI_TELEMETRY_OPTOUT": "1"}
# Optimising all that these reach takes many minutes, so it is a choice.
LEVEL = os.environ.get("MONOCC_PACKAGE_LEVEL", "-O0")
# The others must work as executables with no recording.
REFLECTION_HEAVY = ("Functional", "JavaScript", "Json")
# These emit code, so they need the JIT. The others are built closed, which asks more of the analysis.
OPEN = ("Libraries",)
# These take longer than the rest together, so they run only when they are asked for.
SLOWEST = ("JavaScript", "Json", "Libraries")


def build_projects(names):
    """Gives false if the packages cannot be had."""
    shutil.copytree(ROOT / "tests" / "packages", WORK, dirs_exist_ok=True)
    projects = "".join(f'<Project Path="{next((WORK / name).glob("*.?sproj")).relative_to(WORK)}" />' for name in names)
    (WORK / "All.slnx").write_text(f"<Solution>{projects}</Solution>")
    restored = run(DOTNET, "restore", WORK / "All.slnx", "--disable-build-servers", env=SDK_SETTINGS)
    if restored.returncode != 0 and b"error NU1" in restored.stdout:
        print(restored.stdout.decode())
        return False
    succeed(DOTNET, "build", WORK / "All.slnx", "-c", "Release", "--disable-build-servers", env=SDK_SETTINGS)
    return True


def differences(name):
    dll = WORK / name / "bin" / "Release" / "net10.0" / f"{name}.dll"
    uses, executable = WORK / f"{name}.uses", WORK / f"{name}.out"
    uses.unlink(missing_ok=True)
    expected = succeed(DOTNET, dll)
    assert expected.count("\n") > 3
    if name in OPEN:
        outputs = {"jit": succeed(MONOCC, "run", dll)}
        succeed(MONOCC, "build", dll, "-o", executable)
    else:
        outputs = {"jit": succeed(MONOCC, "run", "--record", uses, dll)}
        recording = ["--uses", uses] if name in REFLECTION_HEAVY else []
        succeed(MONOCC, "build", dll, LEVEL, "--no-jit", *recording, "-o", executable)
    outputs["executable"] = succeed(executable)
    for mode, output in outputs.items():
        yield from difflib.unified_diff(expected.splitlines(), output.splitlines(), "dotnet", mode, lineterm="")


def main():
    every = sorted(path.name for path in (ROOT / "tests" / "packages").iterdir() if path.is_dir())
    names = every if "--all" in sys.argv else sys.argv[1:] or [name for name in every if name not in SLOWEST]
    if not build_projects(names):
        return SKIPPED
    failed = False
    for name in names:
        lines = list(differences(name))
        print(f"{name}: {'differs' if lines else 'same'}", *lines, sep="\n", flush=True)
        failed |= bool(lines)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
