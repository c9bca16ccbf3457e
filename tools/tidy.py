"""Runs clang-tidy over every C++ file, one directory at a time, skipping those that passed with the same content.

A directory's files are checked as one translation unit, as parsing Qt and protobuf headers dominates the run time.
Names in anonymous namespaces must therefore be unique within a directory.

usage: tidy.py BUILD CACHE [DIRECTORY...]
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


@dataclass
class SourceDirectory:
    flags: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)


def get_clang_flags(command: str) -> list[str]:
    """Returns the flags in `command` that clang supports. GCC's precompiled header is replaced by its source."""
    arguments = shlex.split(command)
    flags: list[str] = []
    for argument, next_argument in zip(arguments, arguments[1:], strict=False):
        if argument == "-isystem":
            flags += [argument, next_argument]
        elif argument == "-include":
            flags += [argument, str(Path(next_argument).with_suffix(".tidy.h"))]
            Path(flags[-1]).write_text(Path(next_argument).read_text())
        elif argument.startswith(("-D", "-I", "-std", "-fPIC", "-Wall", "-Wextra", "-Wno-")):
            flags.append(argument)
    return flags


def read_directories(build: Path) -> dict[Path, SourceDirectory]:
    directories: dict[Path, SourceDirectory] = defaultdict(SourceDirectory)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        for file in map(Path, INCLUDE.findall(unit.read_text())) if "Unity" in unit.parts else [unit]:
            if file.is_relative_to(ROOT) and not file.is_relative_to(build):
                directory = directories[file.parent.relative_to(ROOT)]
                directory.flags = directory.flags or get_clang_flags(entry["command"])
                directory.files.append(file)
    return directories


def compute_fingerprint(directory: SourceDirectory) -> str:
    seen = {ROOT / ".clang-tidy", ROOT / "environment.yml", *directory.files}
    pending = list(directory.files)
    while pending:
        included = {ROOT / name for name in INCLUDE.findall(pending.pop().read_text())}
        unvisited = {path for path in included - seen if path.exists()}
        seen |= unvisited
        pending += unvisited
    digest = hashlib.sha256(" ".join(directory.flags).replace(str(ROOT), "").encode())
    for path in sorted(seen):
        digest.update(str(path.relative_to(ROOT)).encode() + path.read_bytes())
    return digest.hexdigest()


def check_directory(name: Path, directory: SourceDirectory, build: Path, cache: Path) -> bool:
    stamp = cache / compute_fingerprint(directory)
    if stamp.exists():
        return True
    unit = build / "tidy" / f"{'-'.join(name.parts)}.cpp"
    unit.parent.mkdir(exist_ok=True)
    lines = [f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in sorted(directory.files)]
    unit.write_text("".join(lines))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", *directory.flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        print(f"clang-tidy: {name}\n{result.stdout or result.stderr}", flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build, cache, *requested = map(Path, sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    directories = {
        name: directory
        for name, directory in read_directories(build).items()
        if not requested or any(name.is_relative_to(path) for path in requested)
    }
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))) as pool:
        results = list(pool.map(lambda name: check_directory(name, directories[name], build, cache), directories))
    print(f"clang-tidy: {sum(results)} of {len(results)} directories are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
