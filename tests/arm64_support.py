"""Runs Arm64 code under qemu: monocc's executables, and .NET's own Arm64 build as their oracle."""

import fcntl

from support import BUILD, DOTNET, succeed

TARGET = ["--target", "aarch64-linux-gnu"]
LIBRARIES = BUILD / "tools/arm64/usr/lib/aarch64-linux-gnu"
QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-E", f"LD_LIBRARY_PATH={LIBRARIES}"]

LAUNCHER_PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework><InvariantGlobalization>true</InvariantGlobalization>
</PropertyGroup></Project>"""
LAUNCHER = """System.AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", System.IO.Path.GetDirectoryName(args[0]) + "/");
return System.AppDomain.CurrentDomain.ExecuteAssembly(args[0], args[1..]);"""


def arm64_dotnet():
    """A command that takes an assembly and its arguments."""
    folder = BUILD / "tests" / "arm64-dotnet"
    folder.mkdir(parents=True, exist_ok=True)
    launcher = folder / "out" / "launcher"
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not launcher.exists():
            (folder / "launcher.csproj").write_text(LAUNCHER_PROJECT)
            (folder / "Program.cs").write_text(LAUNCHER)
            options = ["-r", "linux-arm64", "--self-contained", "--disable-build-servers", "-o", launcher.parent]
            succeed(DOTNET, "publish", folder, *options, env={"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"})
    return [*QEMU, launcher]
