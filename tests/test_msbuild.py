"""The NuGet package: `dotnet publish -p:PublishMonocc=true`."""

import unittest
from xml.sax.saxutils import quoteattr

from support import BUILD, DOTNET, Scratch, run, succeed

PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework>
    <InvariantGlobalization>true</InvariantGlobalization>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Monocc" Version="0.1.0" />
    <None Update="data.txt" CopyToOutputDirectory="PreserveNewest" />
  </ItemGroup>
</Project>"""
FEED = f"""<configuration><packageSources>
  <clear/><add key="monocc" value={quoteattr(str(BUILD / "share/monocc/nuget"))}/>
</packageSources></configuration>"""
WARNED = """class P {
    [Monocc.FastMath] static double Half(double x) => x / 2;
    static void Listed(__arglist) { }
    static void Rare() => Listed(__arglist(1));
    static void Main(string[] args) { if (args.Length > 0) Rare(); System.Console.Write(Half(3)); }
}"""
REFUSED = """class P {
    [Monocc.MustVectorize] static void Scatter(int[] a) {
        for (int i = 0; i < a.Length; i++) a[a[i]] = i;
    }
    static void Main(string[] args) => Scatter(new int[args.Length]);
}"""


class Publish(Scratch):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "it's a `naïve` $HOME"
        self.published = self.project / "bin/Release/net10.0/publish"
        self.project.mkdir()
        for name, text in {"my app.csproj": PROJECT, "nuget.config": FEED, "data.txt": "content"}.items():
            (self.project / name).write_text(text)

    def publish(self, source, *options):
        (self.project / "Program.cs").write_text(source)
        environment = {"NUGET_PACKAGES": str(self.folder / "packages"), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
        done = run(DOTNET, "publish", "--disable-build-servers", "-tl:off", *options, cwd=self.project, env=environment)
        return done.returncode, done.stdout.decode()

    def test_the_executable_takes_the_place_of_the_assemblies(self):
        status, log = self.publish(WARNED, "-p:PublishMonocc=true", "-p:MonoccOptions=-O0 --size-report")
        self.assertEqual(status, 0, log)
        self.assertCountEqual([file.name for file in self.published.iterdir()], ["my app", "data.txt"])
        self.assertEqual(succeed(self.published / "my app"), "1.5")
        self.assertIn("managed code", log)
        self.assertRegex(log, r"Program\.cs\(4\): warning MCC0002: .*arglist.*reached from")

    def test_without_the_property_only_the_library_is_used(self):
        status, log = self.publish(WARNED)
        self.assertEqual(status, 0, log)
        self.assertEqual(succeed(DOTNET, self.published / "my app.dll"), "1.5")

    def test_the_property_overrules_the_choice_of_a_jit(self):
        _, log = self.publish(WARNED, "-p:PublishMonocc=true", "-p:MonoccJit=true", "-p:MonoccPath=/bin/echo")
        self.assertRegex(log, r"build .* --jit")

    def test_the_runtime_identifier_chooses_the_target(self):
        _, log = self.publish(
            WARNED,
            "-p:PublishMonocc=true",
            "-p:RuntimeIdentifier=linux-arm64",
            "-p:UseAppHost=false",
            "-p:MonoccPath=/bin/echo",
        )
        self.assertRegex(log, r"build .* --target aarch64-linux-gnu")

    def test_errors_stop_the_publish(self):
        status, log = self.publish(REFUSED, "-p:PublishMonocc=true")
        self.assertEqual(status, 1, log)
        self.assertRegex(log, r"Program\.cs\(3\): error MCC0001: .*MustVectorize.*not vectorised")
        self.assertFalse((self.published / "my app").exists())

        status, log = self.publish(REFUSED, "-p:PublishMonocc=true", "-p:MonoccPath=/nowhere/monocc")
        self.assertEqual(status, 1, log)
        self.assertIn("error MCC0003: The command '/nowhere/monocc' was not found", log)


if __name__ == "__main__":
    unittest.main()
