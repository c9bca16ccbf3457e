"""Keeps the wheel's libraries apart from other copies of Qt, protobuf and libstdc++ in the same Python process.

The dynamic loader shares a library between all users of its soname, and a GNU_UNIQUE symbol between all libraries
that define it. So each library gets a private soname, and each such symbol becomes weak.

usage: isolate_libraries.py PACKAGE_DIRECTORY
"""

import os
import struct
import subprocess
import sys
from pathlib import Path

SECTION_HEADER = struct.Struct("<4xI16xQQ")  # type, offset, size
DYNAMIC_SYMBOL_TABLE = 11
SYMBOL_BYTES = 24
WEAK_BINDING = 2
UNIQUE_BINDING = 10


def weaken_unique_symbols(path: Path) -> None:
    data = bytearray(path.read_bytes())
    (table_offset,) = struct.unpack_from("<Q", data, 0x28)
    entry_size, entry_count = struct.unpack_from("<HH", data, 0x3A)
    for index in range(entry_count):
        section_type, offset, size = SECTION_HEADER.unpack_from(data, table_offset + index * entry_size)
        for info in range(offset + 4, offset + size, SYMBOL_BYTES) if section_type == DYNAMIC_SYMBOL_TABLE else ():
            if data[info] >> 4 == UNIQUE_BINDING:
                data[info] = WEAK_BINDING << 4 | data[info] & 0xF
    path.write_bytes(data)


def main() -> None:
    package = Path(sys.argv[1])
    native = package / "_native"
    # The worker loads ONNX Runtime by its name.
    libraries = [path for path in native.glob("lib*.so*") if not path.name.startswith("libonnxruntime.")]
    private_names = {path.name: path.name.replace("lib", "liblapidary-", 1) for path in libraries}
    replacements = [word for names in private_names.items() for word in ("--replace-needed", *names)]
    for path in [*package.rglob("*.so*"), *native.glob("bin/lapidary-*")]:
        weaken_unique_symbols(path)
        soname = ["--set-soname", private_names[path.name]] if path in libraries else []
        subprocess.run(["patchelf", *soname, *replacements, path], check=True)
        # An RPATH, unlike a RUNPATH, takes precedence over LD_LIBRARY_PATH.
        search_path = f"$ORIGIN/{os.path.relpath(native, path.parent)}"
        subprocess.run(["patchelf", "--force-rpath", "--set-rpath", search_path, path], check=True)
    for path in libraries:
        path.rename(native / private_names[path.name])


if __name__ == "__main__":
    main()
