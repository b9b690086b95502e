"""An installation, or a package, works wherever it is put and with nothing of the build folder."""

import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from support import BUILD, DOTNET_ROOT, ROOT, Scratch, compile_csharp, run, succeed

HELLO = 'System.Console.WriteLine("hello");'
HOST_PROJECT = """cmake_minimum_required(VERSION 3.25)
project(host C)
find_package(monocc 0.1 REQUIRED)
add_executable(host host.c)
target_link_libraries(host PRIVATE monocc::monocc)
"""


def setUpModule():
    global prefix
    folder = Path(tempfile.mkdtemp())
    unittest.addModuleCleanup(shutil.rmtree, folder)
    succeed("cmake", "--install", BUILD, "--prefix", folder / "first")
    prefix = (folder / "first").rename(folder / "moved to é")


class Installed(Scratch):
    def assert_works(self, root):
        source = self.folder / "hello.cs"
        source.write_text(HELLO)
        for command in (["build", "-O0", "--run"], ["run"]):
            self.assertEqual(succeed(root / "bin/monocc", *command, source), "hello\n")
        self.assertIn(f"{root}/lib/monocc\n", succeed(root / "bin/monocc", "doctor"))

    def assert_hosts_the_example(self, host):
        plugin = compile_csharp(ROOT / "examples/embedding/Plugin.cs", self.folder / "Plugin.dll", "-t:library")
        self.assertEqual(succeed(host, plugin), succeed(BUILD / "examples/host-c", plugin))
        self.assertIn(f"{prefix}/lib/", succeed("ldd", host))

    def test_the_command_works_after_a_move(self):
        self.assert_works(prefix)

    def test_no_text_names_the_checkout(self):
        texts = [*prefix.glob("lib/cmake/monocc/*"), *prefix.glob("lib/pkgconfig/*")]
        self.assertGreaterEqual(len(texts), 3)
        for text in texts:
            self.assertNotIn(str(ROOT), text.read_text(), text)

    def test_cmake_finds_the_library(self):
        (self.folder / "CMakeLists.txt").write_text(HOST_PROJECT)
        shutil.copy(ROOT / "examples/embedding/host.c", self.folder)
        succeed("cmake", "-GNinja", "-S", self.folder, "-B", self.folder / "out", f"-DCMAKE_PREFIX_PATH={prefix}")
        succeed("cmake", "--build", self.folder / "out")
        self.assert_hosts_the_example(self.folder / "out/host")

    def test_pkg_config_finds_the_library(self):
        # pkg-config escapes a path byte by byte.
        printed = run("pkg-config", "--cflags", "--libs", "monocc", env={"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"})
        flags = [word.encode("latin-1").decode() for word in shlex.split(printed.stdout.decode("latin-1"))]
        succeed("cc", ROOT / "examples/embedding/host.c", *flags, "-o", self.folder / "host")
        self.assert_hosts_the_example(self.folder / "host")

    @unittest.skipUnless(shutil.which("dpkg"), "the texts come from Debian's packages")
    def test_each_notice_has_its_text(self):
        documents = prefix / "share/doc/monocc"
        named = [word for word in (documents / "NOTICES.md").read_text().split("`") if word.endswith(".txt")]
        self.assertCountEqual(set(named), [text.name for text in (documents / "licences").iterdir()])

    def test_the_archive_works(self):
        succeed("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ", "-B", self.folder)
        (archive,) = self.folder.glob("*.tar.gz")
        succeed("tar", "xf", archive, "-C", self.folder)
        self.assert_works(self.folder / archive.name.removesuffix(".tar.gz"))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "not Debian")
    def test_the_debian_package_works(self):
        uncompressed = ["-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none"]
        succeed("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", self.folder, *uncompressed)
        (package,) = self.folder.glob("*.deb")
        for needed in ("lld-22", "libfmt"):
            self.assertIn(needed, succeed("dpkg-deb", "--field", package, "Depends"))
        succeed("dpkg-deb", "--extract", package, self.folder / "root")
        self.assert_works(self.folder / "root/usr")


class Doctor(Scratch):
    def test_the_version_says_what_was_found(self):
        self.assertRegex(
            succeed(prefix / "bin/monocc", "--version"),
            rf"(?s)^monocc \d\S+ \(LLVM 22\..*\.NET +10\.0\.\d+, in {DOTNET_ROOT}\n.*linker .*LLD \d+.*ld\.lld",
        )

    def test_a_command_without_its_files_is_not_ready(self):
        (self.folder / "bin").mkdir()
        alone = shutil.copy(prefix / "bin/monocc", self.folder / "bin")
        done = run(alone, "doctor")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout.decode(), r"own files +missing: .*\n +install monocc again")
        succeed(alone, "--version")

    def test_a_runtime_without_an_sdk_is_enough(self):
        (self.folder / "shared").symlink_to(DOTNET_ROOT / "shared")
        report = succeed(prefix / "bin/monocc", "doctor", env={"DOTNET_ROOT": str(self.folder)})
        self.assertRegex(report, r"(?s)SDK +missing: .*install the \.NET 10 SDK.*Ready")

    def test_a_useless_dotnet_root_is_pointed_out(self):
        report = succeed(prefix / "bin/monocc", "doctor", env={"DOTNET_ROOT": str(self.folder)})
        self.assertIn(f"DOTNET_ROOT is {self.folder}, which has no .NET 10", report)


if __name__ == "__main__":
    unittest.main()
