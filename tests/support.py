"""What the end-to-end tests share: compiling C#, and running monocc and dotnet."""

import contextlib
import functools
import json
import os
import pty
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("MONOCC_BUILD", ROOT / "build"))
MONOCC = BUILD / "bin" / "monocc"
DOTNET_ROOT = Path(os.environ.get("DOTNET_ROOT") or Path(shutil.which("dotnet")).resolve().parent)
DOTNET = DOTNET_ROOT / "dotnet"
ENVIRONMENT = {
    **os.environ,
    "UseSharedCompilation": "false",  # The server would outlive the tests.
    "XDG_CACHE_HOME": str(BUILD / "tests" / "cache"),
    "TZ": "UTC",
    "LC_ALL": "C.UTF-8",
    "MONOCC_GC_VERIFY": "1",
}


def newest(pattern):
    return max(DOTNET_ROOT.glob(pattern))


def run(*command, stdin=b"", env=None, **options):
    return subprocess.run(
        [str(word) for word in command],
        input=stdin,
        capture_output=True,
        env={**ENVIRONMENT, **(env or {})},
        timeout=600,
        check=False,
        **options,
    )


def run_on_terminal(*command, env=None):
    """Gives all that the command wrote, with both its streams on one terminal."""
    reader, terminal = pty.openpty()
    words = [str(word) for word in command]
    environment = {**ENVIRONMENT, **(env or {})}
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        shown = b""
        # Linux reports an error, and not the end of the file, once the last writer has gone.
        with open(reader, "rb", buffering=0) as screen, contextlib.suppress(OSError):
            while chunk := screen.read(4096):
                shown += chunk
    return shown.decode()


def succeed(*command, **options):
    """Runs a command that must succeed, and gives its output."""
    done = run(*command, **options)
    assert done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout.decode()}{done.stderr.decode()}"
    return done.stdout.decode()


@functools.cache
def framework_references():
    return [f"-r:{path}" for path in newest("packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0").glob("*.dll")]


def write_runtime_config(dll, invariant=True, version="10.0.0"):
    options = {
        "framework": {"name": "Microsoft.NETCore.App", "version": version},
        "configProperties": {"System.Globalization.Invariant": invariant},
    }
    dll.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}))


def compile_csharp(source, dll, *options, invariant=True):
    csc = newest("sdk/10.*/Roslyn/bincore/csc.dll")
    flags = ["-shared", "-keepalive:20", "-nologo", "-optimize", "-unsafe", "-warn:0", "-deterministic"]
    succeed(
        *[DOTNET, csc, *flags, f"-out:{dll}", *framework_references(), *options, source],
        env={"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"},
    )
    write_runtime_config(dll, invariant)
    return dll


class Scratch(unittest.TestCase):
    """A test with a folder of its own."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def assembly(self, text, *options, name="app"):
        source = self.folder / f"{name}.cs"
        source.write_text(text)
        return compile_csharp(source, source.with_suffix(".dll"), *options)

    def build_and_run(self, dll, *options):
        executable = self.folder / "built"
        succeed(MONOCC, "build", dll, "-o", executable, *options)
        return run(executable)

    def assert_refused(self, done, *words):
        """A clean failure whose message has the words."""
        self.assertIn(done.returncode, (1, 2), done.stderr)
        for word in words:
            self.assertIn(str(word), done.stderr.decode())
