"""Writes the fuzzers' first inputs, made from the test programs, to FOLDER/seeds/TARGET.

seeds.py FOLDER
"""

import shutil
import struct
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support import ROOT, compile_csharp  # noqa: E402

SIGNATURES = [
    "06 1D 0E",  # string[]
    "06 14 08 02 01 05 01 00",  # int[0..4,]
    "20 02 01 10 13 00 0F 1E 01",  # instance void (!0&, !!1*)
    "06 1B 01 01 08 1F 08 0D",  # a function pointer with a modifier
    "06 15 12 80 80 01 1C",  # a generic instance
]


def string_table():
    """A .resources file in which the key "A" has the value "b"."""
    header = struct.pack("<6I", 0xBEEFCACE, 1, 0, 2, 1, 0)
    names = b"\x02A\x00" + struct.pack("<I", 0)
    return header + struct.pack("<3I", 0, 0, len(header) + 12 + len(names)) + names + b"\x01\x01b"


def main():
    folder = Path(sys.argv[1])
    seeds = {name: folder / "seeds" / name for name in ("metadata", "signature", "pdb", "importer")}
    for target in seeds.values():
        target.mkdir(parents=True, exist_ok=True)
    for index, signature in enumerate(SIGNATURES):
        (seeds["signature"] / str(index)).write_bytes(bytes.fromhex(signature))
    with tempfile.TemporaryDirectory() as scratch:
        resource = Path(scratch) / "Seed.Strings.resources"
        resource.write_bytes(string_table())
        for source in sorted((ROOT / "tests/programs/language").glob("*.cs")):
            dll = compile_csharp(source, Path(scratch) / f"{source.stem}.dll", "-debug:portable", f"-res:{resource}")
            shutil.copy(dll, seeds["metadata"])
            shutil.copy(dll, seeds["importer"])
            shutil.copy(dll.with_suffix(".pdb"), seeds["pdb"])
        shutil.copy(Path(scratch) / "hello.dll", folder)


if __name__ == "__main__":
    main()
